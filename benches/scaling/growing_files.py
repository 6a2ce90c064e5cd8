"""Files of any number of units, in each format that termweave reads."""

import io
import json
import struct
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

# The first number of a unit. A memory does not exchange a number that may take another plural form.
FIRST = 1000
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


def word_file(document: str) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as package:
        part = f'<Override PartName="/word/document.xml" ContentType="{WORD_TYPE}"/>'
        package.writestr("[Content_Types].xml", f"<Types>{part}</Types>")
        package.writestr("word/document.xml", document)
    return archive.getvalue()


def name(number: int) -> str:
    """A word of four syllables, another for each number."""
    consonants, vowels, number = "bdfgklmnprtv", "aeiou", number * 7919
    return "".join(consonants[number // 60**nth % 12] + vowels[number // 60**nth // 12 % 5] for nth in range(4))


@dataclass(frozen=True)
class Format:
    """In a unit, `#N` is its number and `#W` a word of its own."""

    extension: str
    start: str
    unit: str
    end: str = ""
    pack: Callable[[str], bytes] = str.encode

    def text(self, count: int) -> str:
        units = (self.unit.replace("#N", str(FIRST + nth)).replace("#W", name(nth)) for nth in range(count))
        return self.start + "".join(units) + self.end

    def content(self, count: int) -> bytes:
        return self.pack(self.text(count))


def compiled_catalogue(table: str) -> bytes:
    pairs = sorted(line.encode().split(b"\t") for line in table.splitlines())
    texts = [pair[side] for side in (0, 1) for pair in pairs]
    header = struct.pack("<7I", 0x950412DE, 0, len(pairs), 28, 28 + 8 * len(pairs), 0, 0)
    places, start = [], len(header) + 8 * len(texts)
    for text in texts:
        places.append(struct.pack("<2I", len(text), start))
        start += len(text) + 1
    return header + b"".join(places) + b"\0".join(texts) + b"\0"


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


SOURCE, TARGET = "Open valve #N now.", "Abra a válvula #N agora."
XLIFF = '<xliff version="1.2"><file source-language="en"><body>\n', "</body></file></xliff>"
CUE = "00:00:01{0}000 --> 00:00:02{0}000\n"
LOCALIZATION = {
    "PO": Format("po", "", f'msgid "{SOURCE}"\nmsgstr ""\n\n'),
    "XLIFF 1.2": Format("xlf", XLIFF[0], f'<trans-unit id="#N"><source>{SOURCE}</source></trans-unit>\n', XLIFF[1]),
    "XLIFF 2": Format(
        "xlf",
        '<xliff version="2.0" srcLang="en"><file id="f">\n',
        f'<unit id="#N"><segment><source>{SOURCE}</source></segment></unit>\n',
        "</file></xliff>",
    ),
    "Android": Format("xml", "<resources>\n", f'<string name="a#N">{SOURCE}</string>\n', "</resources>"),
    "JSON": Format("json", "{\n", f'"a#N": "{SOURCE}",\n', '"z": 0}'),
    "JSON, one array": Format("json", '{"a": [\n', f'"{SOURCE}",\n', "0]}"),
    "JSON, one line": Format("json", "{", f'"a#N": "{SOURCE}", ', '"z": 0}'),
    "ARB": Format("arb", "{\n", f'"a#N": "{SOURCE}",\n"@a#N": {{}},\n', '"@@locale": "en"}'),
    "Properties": Format("properties", "", f"a#N={SOURCE}\n"),
    "Strings": Format("strings", "", f'"a#N" = "{SOURCE}";\n'),
    "Stringsdict": Format(
        "stringsdict",
        "<plist><dict>\n",
        f"<key>a#N</key><dict><key>NSStringLocalizedFormatKey</key><string>{SOURCE}</string></dict>\n",
        "</dict></plist>",
    ),
    "String catalogue": Format(
        "xcstrings", '{"sourceLanguage": "en", "strings": {\n', f'"{SOURCE}": {{}},\n', '"1": {}}}'
    ),
    "ResX": Format("resx", "<root>\n", f'<data name="a#N"><value>{SOURCE}</value></data>\n', "</root>"),
    "Qt": Format("ts", "<TS><context>\n", f"<message><source>{SOURCE}</source></message>\n", "</context></TS>"),
    "Rails": Format("yml", "en:\n", f"  a#N: {SOURCE}\n"),
    "Fluent": Format("ftl", "", f"a#N = {SOURCE}\n"),
    "SRT": Format("srt", "", f"#N\n{CUE.format(',')}{SOURCE}\n\n"),
    "WebVTT": Format("vtt", "WEBVTT\n\n", f"{CUE.format('.')}{SOURCE}\n\n"),
    "Markdown": Format("md", "", f"{SOURCE}\n\n"),
    "Markdown, one list": Format("md", "", f"- {SOURCE}\n"),
    "Markdown, one paragraph": Format("md", "", f"{SOURCE}\n"),
    "HTML": Format("html", "<html><body>\n", f"<p>{SOURCE}\n", "</body></html>"),
    "Text": Format("txt", "", f"{SOURCE}\n\n"),
    "Word": Format(
        "docx",
        '<w:document xmlns:w="w"><w:body>',
        f"<w:p><w:r><w:t>{SOURCE}</w:t></w:r></w:p>",
        "</w:body></w:document>",
        word_file,
    ),
}


def in_both(template: str) -> str:
    return template.format("en", "#W valve") + template.format("pt", "válvula #W")


GLOSSARIES = {
    "TSV": Format("tsv", "", "#W valve\tválvula #W\n"),
    "CSV": Format("csv", "en,pt,status\n", '"#W valve",válvula #W,preferred\n'),
    "CSV, one source": Format("csv", "en,pt\n", "valve,válvula #W\n"),
    "TBX 2": Format(
        "tbx",
        "<martif><text><body>\n",
        f"""<termEntry>{in_both('<langSet xml:lang="{}"><tig><term>{}</term></tig></langSet>')}</termEntry>\n""",
        "</body></text></martif>",
    ),
    "TBX 3": Format(
        "tbx",
        "<tbx><text><body>\n",
        f"""<conceptEntry>{in_both('<langSec xml:lang="{}"><termSec><term>{}</term></termSec></langSec>')}"""
        "</conceptEntry>\n",
        "</body></text></tbx>",
    ),
    "MultiTerm": Format(
        "xml",
        "<mtf>\n",
        "<conceptGrp>"
        + in_both('<languageGrp><language lang="{}"/><termGrp><term>{}</term></termGrp></languageGrp>')
        + "</conceptGrp>\n",
        "</mtf>",
    ),
}

TABLE = "Open the #W valve.\tAbra a válvula #W.\n"
TMX = Format(
    "tmx",
    '<tmx version="1.4"><header srclang="en"/><body>\n',
    f"""<tu>{in_both('<tuv xml:lang="{}"><seg>{}</seg></tuv>')}</tu>\n""",
    "</body></tmx>",
)
MEMORIES = {
    "TMX": TMX,
    "XLIFF": Format(
        "xlf",
        XLIFF[0],
        '<trans-unit id="#N"><source>Open the #W valve.</source><target>Abra a válvula #W.</target></trans-unit>\n',
        XLIFF[1],
    ),
    "PO": Format("po", "", 'msgid "Open the #W valve."\nmsgstr "Abra a válvula #W."\n\n'),
    "MO": Format("mo", "", TABLE, pack=compiled_catalogue),
    "TSV": Format("tsv", "", TABLE),
    "TSV, one source": Format("tsv", "", "Open the valve.\tAbra a válvula #W.\n"),
}
