// node parsers.mjs TOOLS CONSUMER: for each message on standard input, the arguments and elements that the consumer sees.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [tools, consumer] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(createRequire(resolve(tools, "package.json")).resolve(name)));

/** Every object in a tree. */
function* nodes(tree) {
  if (tree === null || typeof tree !== "object") return;
  yield tree;
  for (const [key, child] of Object.entries(tree)) if (!/span|^loc/i.test(key)) yield* nodes(child);
}

const readers = {
  async angular() {
    const { Xliff, HtmlParser } = await load("@angular/compiler");
    const html = (node) => {
      if (node.cases) return Object.values(node.cases).map(html).join("");
      if (node.children) return node.children.map(html).join("");
      const [, half, name] = /^(START|CLOSE)_(.*?)(_\d+)?$/.exec(node.name ?? "") ?? [];
      return half ? `<${half === "CLOSE" ? "/" : ""}x-${name}>` : "a";
    };
    return (text) => {
      const unit = `<trans-unit id="a"><source/><target>${text}</target></trans-unit>`;
      const tree = new Xliff().load(`<xliff version="1.2"><file><body>${unit}</body></file></xliff>`, "").i18nNodesByMsgId.a;
      const [error] = new HtmlParser().parse(tree.map(html).join(""), "").errors;
      if (error) throw new Error(error.msg);
      return [...nodes(tree)].map((node) => node.name ?? node.expression);
    };
  },

  async formatjs() {
    const { IntlMessageFormat } = await load("intl-messageformat");
    const [literal, pound] = [0, 7];
    return (text) =>
      [...nodes(new IntlMessageFormat(text, "en").getAst())]
        .filter((node) => typeof node.type === "number" && ![literal, pound].includes(node.type))
        .map((node) => (node.children ? `<${node.value}>` : node.value));
  },

  async vue() {
    const { baseCompile } = await load("@intlify/message-compiler");
    return (text) => {
      const onError = (error) => {
        throw error;
      };
      const { body } = baseCompile(text, { onError, location: false }).ast;
      const names = [...nodes(body)].map((node) => node.key?.value ?? node.key ?? node.index);
      return [`${body.cases?.length ?? 1} forms`, ...names];
    };
  },

  async i18next() {
    const [{ default: i18next }, html] = [await load("i18next"), await load("html-parse-stringify")];
    let names = [];
    const missingInterpolationHandler = (_, [, name]) => String(names.push(name.trim()));
    await i18next.init({ lng: "en", missingInterpolationHandler, showSupportNotice: false });
    return (text) => {
      names = [];
      i18next.addResource("en", "translation", "message", text);
      // As react-i18next's Trans reads it.
      const tree = (html.default ?? html).parse(`<0>${i18next.t("message")}</0>`);
      const tags = [...nodes(tree)].filter((node) => node.type === "tag");
      return [...names, ...tags.map((tag) => `<${tag.name}> ${tag.children.length > 0}`)];
    };
  },
};

const read = await readers[consumer]();
const results = JSON.parse(readFileSync(0, "utf8")).map((text) => {
  try {
    return [...new Set(read(text).filter((name) => name !== undefined).map(String))].sort().join(", ");
  } catch (error) {
    return `error: ${error.message}`;
  }
});
console.log(JSON.stringify(results));
