use crate::project::{Project, assert_has};

const JSON: &str = r#"{"a": "Open the door."}"#;
const ANDROID: &str = r#"<resources><string name="a">Open the door.</string></resources>"#;
const CATALOGUE: &str = "msgid \"Open the door.\"\nmsgstr \"\"\n";

fn content(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap() {
        "json" | "arb" => JSON,
        "xml" => ANDROID,
        "po" | "pot" => CATALOGUE,
        "properties" => "a = Open the door.\n",
        "strings" => "\"a\" = \"Open the door.\";\n",
        "resx" => r#"<root><data name="a"><value>Open the door.</value></data></root>"#,
        "yml" if name.contains("de.") => "de:\n  a: Tür auf!\n",
        "yml" => "en:\n  a: Open the door.\n",
        "ts" => {
            "<TS><context><name>A</name><message><source>Open</source><translation/></message></context></TS>"
        }
        "xcstrings" => {
            r#"{"sourceLanguage": "en", "strings": {"Open": {"localizations": {"de": {}}}}, "version": "1.0"}"#
        }
        _ => "Open the door.\n",
    }
}

/// The values of the configuration's lines, and what `init` has said.
fn init(names: &str, arguments: &str) -> (String, String) {
    let project = Project::new(&Vec::from_iter(names.split(' ').map(|name| (name, content(name)))));
    let said = project.run(arguments).err;
    project.run("sync --dry-run").success();
    project.run(arguments).fails(1, &["exists already"]);
    let config = project.read("termweave.toml").replace(['"', '[', ']', ','], "");
    let lines =
        config.lines().filter(|line| line.starts_with("source") || line.starts_with("target")).skip(1);
    (Vec::from_iter(lines.map(|line| line.split_once(" = ").unwrap().1)).join(" | "), said)
}

#[test]
fn each_platforms_layout_is_found() {
    let cases = [
        (
            "res/values/strings.xml res/values-en/strings.xml res/values-pt-rBR/strings.xml res/values-v21/strings.xml",
            "pt-BR | res/values/strings.xml | res/values-{lang}/strings.xml",
        ),
        (
            "res/values-v29/strings.xml res/values-de-v29/strings.xml",
            "de | res/values-v29/strings.xml | res/values-{lang}-v29/strings.xml",
        ),
        (
            "l10n/app_en.arb l10n/app_en_GB.arb l10n/app_pt_BR.arb",
            "pt-BR | l10n/app_en.arb | l10n/app_{lang}.arb",
        ),
        ("package.json locales/en-US.json locales/de.json", "de | locales/en-US.json | locales/{lang}.json"),
        ("i18n/en/a.json i18n/en/b.json i18n/fr/a.json", "fr | i18n/en/**/*.json | i18n/{lang}/**/*.json"),
        ("docs/en/a.md docs/de/a.md", "de | docs/en/**/*.md | docs/{lang}/**/*.md"),
        ("po/shop.pot po/de.po po/sr@latin.po", "de sr-Latn | po/shop.pot | po/{lang}.po"),
        ("l/shop.pot l/de/LC_MESSAGES/shop.po", "de | l/shop.pot | l/{lang}/LC_MESSAGES/shop.po"),
        (
            "l/shop.pot l/de/LC_MESSAGES/shopjs.po l/de/LC_MESSAGES/x.po",
            "de | l/{lang}/LC_MESSAGES/shopjs.po | l/{lang}/LC_MESSAGES/x.po",
        ),
        (
            "Base.lproj/L.strings pt-BR.lproj/L.strings",
            "pt-BR | Base.lproj/L.strings | {lang}.lproj/L.strings",
        ),
        ("App/L.xcstrings", "de | App/L.xcstrings"),
        ("ui/A.resx ui/A.de.resx ui/B.resx ui/B.de.resx", "de | ui/*.resx | ui/*.{lang}.resx"),
        ("qt/app_de.ts qt/app_pt_BR.ts", "de pt-BR | qt/app_{lang}.ts"),
        ("l/devise.en.yml l/devise.de.yml", "de | l/devise.en.yml | l/devise.{lang}.yml"),
        ("m.properties m_de.properties", "de | m.properties | m_{lang}.properties"),
        (
            "README.md CHANGELOG.md README.fr.md en.json de.json",
            "de fr | README.md | README.{lang}.md | fr | en.json | {lang}.json | de",
        ),
        ("en.json de.json node_modules/x/en.json node_modules/x/fr.json", "de | en.json | {lang}.json"),
    ];
    for (names, expected) in cases {
        assert_eq!(init(names, "init").0, expected, "{names}");
    }
}

#[test]
fn a_source_without_translations_gets_its_platforms_paths() {
    let (found, _) = init("res/values/strings.xml locale/shop.pot web/en.json README.md", "init --to de,fr");
    let tables = [
        "de fr",
        "locale/shop.pot | locale/{lang}/LC_MESSAGES/shop.po",
        "res/values/strings.xml | res/values-{lang}/strings.xml",
        "web/en.json | web/{lang}.json",
    ];
    assert_eq!(found, tables.join(" | "));
}

#[test]
fn what_is_left_out_is_named() {
    let (_, said) = init("l/en.json l/de.json l/klingon.json old/fr.json", "init");
    assert_has(&said, &["klingon.json: its name", "fr.json: it has no source"]);
    let (_, said) = init("en.json de.json values-de-v29/strings.xml values-fr-v29/strings.xml", "init");
    assert_has(&said, &["values-{lang}-v29/strings.xml: it has no source"]);
    assert_eq!(said.matches("passed over").count(), 1, "{said}");
    Project::new(&[("README.md", "Hello.")]).run("init").fails(1, &["no source in `en`"]);
}
