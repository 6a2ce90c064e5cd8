// Whatever a person or the server wrote reaches the page as text nodes only.

const COLOURS = 4;
const byId = (id) => document.getElementById(id);

function element(name, content, className = "") {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...content);
  return made;
}

async function ask(path, options) {
  const response = await fetch(path, options);
  const answer = await response.json();
  if (response.status === 403) {
    byId("key-field").hidden = false;
    throw new Error("This server needs its key.");
  }
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function readTerms(lines) {
  return lines.split("\n").filter((line) => line.trim()).map((line) => {
    const parts = line.match(/^(.+?)[=\t](.+)$/);
    if (!parts) throw new Error(`Write "${line}" as: source = target`);
    return { source: parts[1].trim(), target: parts[2].split("|").map((target) => target.trim()), stemmed: true };
  });
}

// The server's spans count the bytes of UTF-8.
function marked(text, terms, side) {
  const bytes = new TextEncoder().encode(text);
  const slice = (start, end) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(start, end));
  const placed = terms.filter((term) => term.status === "applied" && term[side]);
  const nodes = [];
  let done = 0;
  for (const term of placed.sort((a, b) => a[side][0] - b[side][0])) {
    const [start, end] = term[side];
    if (start < done) continue;
    nodes.push(slice(done, start), element("mark", [slice(start, end)], term.colour));
    done = end;
  }
  return [...nodes, slice(done)];
}

function row(term) {
  const written = term.written ? element("mark", [term.written], term.colour) : "";
  const cells = [term.source, term.target, written, term.status.replaceAll("_", " "), term.origin];
  return element("tr", cells.map((cell) => element("td", [cell])));
}

function show(source, translation) {
  const terms = translation.terms.map((term, nth) => ({ ...term, colour: `term-${nth % COLOURS}` }));
  byId("source").replaceChildren(...marked(source, terms, "source_span"));
  byId("target").replaceChildren(...marked(translation.text, terms, "target_span"));
  byId("confidence").textContent = `Confidence: ${Math.round(100 * translation.confidence)}%`;
  byId("findings").replaceChildren(...translation.findings.map((finding) => element("li", [finding.message])));
  byId("rows").replaceChildren(...terms.map(row));
  byId("report").hidden = terms.length === 0;
  byId("result").hidden = false;
}

async function translate() {
  byId("result").hidden = true;
  const [source, from, to, key] = ["text", "from", "to", "key"].map((id) => byId(id).value);
  const body = JSON.stringify({ source, from, to, terms: readTerms(byId("terms").value), alignment: false });
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
  show(source, await ask("api/translate", { method: "POST", headers, body }));
}

async function offerLanguages() {
  const languages = await ask("languages");
  const option = (language) => new Option(language.name, language.code);
  const offerTargets = () => {
    const targets = languages.find((language) => language.code === byId("from").value)?.targets ?? [];
    byId("to").replaceChildren(...languages.filter((language) => targets.includes(language.code)).map(option));
  };
  const sources = languages.filter((language) => language.targets.length > 0);
  byId("from").replaceChildren(...sources.map(option));
  if (sources.some((language) => language.code === "en")) byId("from").value = "en";
  byId("from").addEventListener("change", offerTargets);
  offerTargets();
}

async function attempt(action) {
  byId("problem").textContent = "";
  byId("translate").disabled = true;
  await action().catch((error) => (byId("problem").textContent = error.message));
  byId("translate").disabled = false;
}

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(translate);
});
attempt(offerLanguages);
