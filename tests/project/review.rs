use crate::project::{CONFIG, Project, fields, row};

fn status(project: &Project) -> Vec<String> {
    fields(&project.run("status --output jsonl").success(), &["state", "id"])
}

#[test]
fn a_machines_text_waits_until_a_person_changes_or_accepts_it() {
    let source = "{\n\"a\": \"Open the door.\",\n\"b\": \"Close the door.\",\n\"c\": \"The door is red.\",\n\"d\": \"Wait here.\"\n}";
    let project = Project::new(&[("termweave.toml", CONFIG), ("en.json", source)]);
    assert_eq!(row(&project.run("status --summary").success(), "de"), "4 0 0 0 0");
    project.run_with_model("sync").success();
    assert_eq!(status(&project).len(), 4);

    project.edit("de.json", "\"a\": \"", "\"a\": \"Bitte: ");
    let translated = project.read("de.json");
    project.run("accept de.json:3").success();
    project.run("accept de.json --id c").success();
    assert_eq!(status(&project), ["to_review d"]);
    project.run("accept de.json --id c").fails(1, &["no translation waits"]);
    project.run("accept de.json").fails(1, &["--all"]);
    project.run("accept en.json --all").fails(1, &["none of the project's translations"]);

    // A source with a mended typing error need not cost its translation.
    project.edit("en.json", "is red", "is quite red");
    project.run("accept de.json --all").success();
    assert_eq!(status(&project), ["stale c"]);
    project.run("accept de.json --id c").success();
    assert_eq!(row(&project.run("sync").success(), "de"), "0 0 4 0 0");
    assert_eq!(project.read("de.json"), translated);
}

#[test]
fn accepting_removes_termweaves_remarks_but_no_persons_text() {
    let config = CONFIG.replace("json", "properties");
    let files = [
        ("termweave.toml", &*config),
        ("en.properties", "a=Open the door.\n"),
        ("de.properties", "a=Tor auf!\n"),
    ];
    let project = Project::new(&files);
    project.run("sync").success();
    project.edit("en.properties", "Open the door.", "The window is closed.");
    project.run_with_model("sync").success();
    assert!(project.read("de.properties").contains("source has changed"));
    project.run("accept de.properties --all").success();
    let accepted = project.read("de.properties");
    assert!(!accepted.contains("source has changed") && accepted.contains("Tor auf!"), "{accepted}");
    assert_eq!(status(&project), [""; 0]);
}

#[test]
fn a_catalogue_has_its_own_review_state() {
    let config = "source = \"en\"\ntargets = [\"de\"]\n[[files]]\ntarget = \"{lang}.po\"\n";
    let catalogue =
        "#, fuzzy\nmsgctxt \"a\"\nmsgid \"Open\"\nmsgstr \"Auf\"\n\nmsgid \"Close\"\nmsgstr \"Zu\"\n";
    let project = Project::new(&[("termweave.toml", config), ("de.po", catalogue)]);
    assert_eq!(status(&project), ["to_review a"]);
    project.run("accept de.po --all").fails(1, &["fuzzy"]);
    project.edit("de.po", "#, fuzzy\n", "");
    assert_eq!(status(&project), [""; 0]);
}

#[test]
fn a_translation_that_equals_its_source_is_shown() {
    let config = "source = \"en\"\ntargets = [\"de\"]\n[[files]]\ntarget = \"{lang}.po\"\n";
    let project =
        Project::new(&[("termweave.toml", config), ("de.po", "#, fuzzy\nmsgid \"Name\"\nmsgstr \"Name\"\n")]);
    let listed = project.run("status").success();
    assert!(listed.contains("to review\n    Name\n    Name\n"), "{listed}");
}
