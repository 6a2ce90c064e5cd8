use crate::project::{CONFIG, Project, fields};

const SOURCE: (&str, &str) = ("en.json", r#"{"a": "Open the door."}"#);

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("targets", "tragets", "line 2", "tragets"),
        ("target =", "taget =", "line 6", "taget"),
        (r#"["de"]"#, r#"["de", "../x"]"#, "line 2", "not the tag of a language"),
        (r#"["de"]"#, r#"["de", "DE"]"#, "line 2", "named twice"),
        ("{lang}.json", "de.json", "line 4", "{lang}"),
        ("{lang}.json", "{locale}.json", "line 6", "only placeholder"),
        ("en.json", "*.json", "line 4", "wildcards"),
        ("\n\n", "\n[languages.de]\nformality = \"chummy\"\n", "line 4", "informal"),
        ("\n\n", "\n[languages.fr]\n", "line 3", "not in the project's `targets`"),
        ("\"de\"]\n", "\"ja\"]\n[languages.ja]\nformality = \"formal\"", "line 3", "cannot be chosen"),
        ("source = \"en\"", "version = 2\nnovel = 1", "format version 2", "upgrade"),
        ("en.json", "english.json", "no file is found", "english.json"),
    ];
    for (old, new, place, cause) in cases {
        let project = Project::new(&[("termweave.toml", &CONFIG.replacen(old, new, 1)), SOURCE]);
        project.run("sync").fails(1, &["termweave.toml", place, cause]);
    }
}

#[test]
fn what_a_later_release_has_stored_is_refused() {
    let newer = r#"{"termweave_waivers":2}"#;
    let cases = [("termweave.lock", "version = 2", "sync", 1), ("termweave.waivers", newer, "check", 2)];
    for (name, text, command, status) in cases {
        let project = Project::new(&[("termweave.toml", CONFIG), SOURCE, (name, text)]);
        project.run(command).fails(status, &[name, "format version 2"]);
    }
}

#[test]
fn no_path_leads_out_of_the_project_or_over_its_other_files() {
    let cases = [
        ("\"../{lang}.json\"", "within the project"),
        ("\"/{lang}.json\"", "within the project"),
        ("\"a/../../{lang}.json\"", "within the project"),
        ("\"{lang}.json\"\nnames = { de = \"../de\" }", "within the project"),
        ("\".git/{lang}.json\"", "version control"),
        ("\"{lang}.json\"\nnames = { de = \"en\" }", "also a source"),
        ("\"{lang}\"\nnames = { de = \"termweave.toml\" }", "configuration"),
    ];
    for (target, cause) in cases {
        let project = Project::new(&[("termweave.toml", &CONFIG.replace("\"{lang}.json\"", target)), SOURCE]);
        project.run("sync").fails(1, &[cause]);
        assert_eq!(crate::support::names_in(project.outer.path()), ["project"]);
    }
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_project() {
    let config = CONFIG.replace("\"{lang}.json", "\"out/{lang}.json");
    let cases = [
        ("out", "outside", "sync"),
        ("out/de.json", "outside/new", "sync"),
        ("out/.de.json.termweave", "outside/new", "sync"),
        ("termweave.lock", "outside/new", "sync"),
        ("termweave.baseline", "outside/new", "check --write-baseline"),
    ];
    for (link, destination, command) in cases {
        let project = Project::new(&[("termweave.toml", &config), SOURCE]);
        let outside = project.outer.path().join("outside");
        std::fs::create_dir(&outside).unwrap();
        std::fs::create_dir_all(project.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(project.outer.path().join(destination), project.path(link)).unwrap();
        let ran = project.run(command);
        assert!(ran.status > Some(0) && ran.err.contains("outside the project"), "{link}: {}", ran.err);
        assert_eq!(crate::support::names_in(&outside), [""; 0]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_the_place_of_a_lock_makes_no_file() {
    let project = Project::new(&[
        ("termweave.toml", CONFIG),
        SOURCE,
        ("de.json", r#"{"a": "Auf!"}"#),
        (".partial-abcdef/x", ""),
    ]);
    let outside = project.outer.path().join("outside");
    std::os::unix::fs::symlink(&outside, project.path(".partial-abcdef/.lock")).unwrap();
    project.run("sync").success();
    assert!(project.path(".de.json.termweave").exists() && !outside.exists());
}

#[test]
fn wildcards_meet_sources_and_not_their_translations() {
    let config = r#"source = "en"
targets = ["pt-BR"]
[[files]]
source = "docs/**/*.md"
target = "docs/{lang}/**/*.md"
exclude = ["docs/drafts/**"]
"#;
    let pages = ["a.md", "api/how-to.md", "drafts/b.md", "fr/a.md", "pt-br/gone.md"]
        .map(|name| format!("docs/{name}"));
    let project = Project::new(&[("termweave.toml", config)]);
    pages.iter().for_each(|name| project.write(name, "Open the door.\n"));
    let listed = project.run("status --output jsonl").success().replace("\\\\", "/");
    assert_eq!(fields(&listed, &["file"]), ["docs/pt-br/a.md", "docs/pt-br/api/how-to.md"]);
}
