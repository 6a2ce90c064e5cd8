// DeepL's Node client against the server. Its arguments are the server's address, its key and a scratch folder.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const deepl = require("deepl-node");

const [serverUrl, key, folder] = process.argv.slice(2);
const client = new deepl.DeepLClient(key, { serverUrl });
const VALVE = "Open the relief valve.";

const valveAs = (target) => new deepl.GlossaryEntries({ entries: { "relief valve": target } });
const german = (target) => ({ sourceLangCode: "en", targetLangCode: "de", entries: valveAs(target) });
const translated = async (glossary) => (await client.translateText(VALVE, "en", "de", { glossary })).text;

async function texts() {
  const [house, dog] = await client.translateText(["The house is small.", "The dog is old."], null, "de");
  assert.match(house.text, /Haus/);
  assert.match(dog.text, /Hund/);
  assert.equal(house.detectedSourceLang, "en");
  const options = { tagHandling: "html", ignoreTags: ["i", "u"], preserveFormatting: true };
  const tagged = await client.translateText("The <b>dog</b> is in the <i>green house</i>.", "en", "de", options);
  assert.match(tagged.text, /<b>Hund<\/b>.*<i>green house<\/i>/);
}

async function languages() {
  assert.deepEqual((await client.getSourceLanguages()).map((language) => language.code), ["en"]);
  assert.deepEqual((await client.getTargetLanguages()).map((language) => language.code), ["de", "fr", "ro"]);
  assert.equal((await client.getGlossaryLanguagePairs()).length, 3);
  assert.ok((await client.getUsage()).character.count > 0);
}

async function glossaryAndDocument() {
  const glossary = await client.createGlossary("valves", "en", "de", valveAs("Überdruckventil"));
  assert.deepEqual((await client.getGlossaryEntries(glossary)).entries(), { "relief valve": "Überdruckventil" });
  assert.ok((await client.listGlossaries()).some((own) => own.glossaryId === glossary.glossaryId));
  assert.match(await translated(glossary), /Überdruckventil/);
  fs.writeFileSync(`${folder}/en.json`, JSON.stringify({ open: VALVE }));
  await client.translateDocument(`${folder}/en.json`, `${folder}/de.json`, "en", "de", { glossary });
  assert.match(JSON.parse(fs.readFileSync(`${folder}/de.json`)).open, /Überdruckventil/);
  await client.deleteGlossary(glossary);
  await assert.rejects(client.getGlossary(glossary.glossaryId), deepl.GlossaryNotFoundError);
}

async function multilingualGlossary() {
  const glossary = await client.createMultilingualGlossary("a", [german("Überdruckventil")]);
  await client.updateMultilingualGlossaryDictionary(glossary, german("Notventil"));
  assert.match(await translated(glossary), /Notventil/);
  await client.replaceMultilingualGlossaryDictionary(glossary, german("Klappe"));
  const dictionary = await client.getMultilingualGlossaryDictionaryEntries(glossary, "en", "de");
  assert.deepEqual(dictionary.entries.entries(), { "relief valve": "Klappe" });
  assert.equal((await client.updateMultilingualGlossaryName(glossary, "b")).name, "b");
  await client.deleteMultilingualGlossaryDictionary(glossary, "en", "de");
  assert.deepEqual((await client.getMultilingualGlossary(glossary.glossaryId)).dictionaries, []);
  await client.deleteMultilingualGlossary(glossary);
}

async function main() {
  for (const part of [texts, languages, glossaryAndDocument, multilingualGlossary]) await part();
  await assert.rejects(new deepl.DeepLClient("wrong", { serverUrl }).getUsage(), deepl.AuthorizationError);
  console.log("done");
}

main();
