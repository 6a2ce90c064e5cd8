use termweave::{FileFormat, FileOptions, check_file};

use super::{damage, first_run, translated};
use crate::pseudo::translate_with;
use crate::support::{into, text};

fn options() -> FileOptions {
    FileOptions::new(FileFormat::Markdown)
}

fn changed(source: &str, change: impl Fn(&str) -> String) -> String {
    text(translate_with(source.as_bytes(), &into("de"), &options(), |text, _| Some(change(text))))
}

/// Each `VALVE` in a page is text, and each `valve` must stay.
#[track_caller]
fn assert_reads(pages: &[&str]) {
    for page in pages.iter().flat_map(|page| [page.to_string(), page.replace('\n', "\r\n")]) {
        let expected = page.replace("VALVE", "Ventil");
        assert_eq!(translated(&page.replace("VALVE", "valve"), &options()), expected);
    }
}

#[test]
fn admonitions_and_tabs_have_text_in_them() {
    assert_reads(&[
        "!!! valve \"A VALVE\"\n\n    The VALVE.\n\n        valve\n\n    ???+ tip\n        ```\n        valve\n        ```\n\n        - A VALVE\n",
        "1. A VALVE\n\n    !!! note inline end\n\t\tThe **VALVE**.\n",
        "=== \"valve\"\n\n    A VALVE\n\n=== \"The VALVE\"\n    A VALVE\n",
        "/// note | A VALVE\n    type: valve\n\nThe VALVE\n///\n",
        ":::tip[A VALVE]\nThe VALVE\n:::\n\n::: warning A VALVE\n:::\n\n::: package.valve\n    options: valve\n",
        "> [!tip]- A VALVE\n> The VALVE\n\n> [!NOTE]\n> A VALVE\n",
        "```\n!!! note \"A valve\"\n\n    valve\n```\n\n    !!! note \"A valve\"\n",
        "A VALVE\n: The VALVE\n:   One VALVE\n\n    More VALVE\n",
        "A VALVE\n--8<-- \"valve.md\"\n{!valve.py!}\n{: .valve }\n*[valve]: valve\n",
        "<div class=\"valve\" markdown>\nA [VALVE](valve)\n</div>\n",
    ]);
}

#[test]
fn code_between_a_sites_tags_stays() {
    assert_reads(&[
        "A VALVE\n{% highlight c %}\nvalve\n\n# valve\n{% endhighlight %}\nA VALVE\n",
        "{{< highlight go >}}\nvalve\n{{< /highlight >}}\n{{% note valve %}}\nA VALVE\n{{% /note %}}\n",
        "{{< code file=\"a\" >}}\n\nA VALVE\n\n{{< code >}}\nvalve\n{{< /code >}}\n",
        "{% raw %}\nA VALVE, `{{` a VALVE `}}`\n{% endraw %}\n{% comment %}\nvalve\n{% endcomment %}\n",
        "    <?php valve\n\nA VALVE {% if a %} and\n",
        "| A VALVE {{ a | b }} |\n|-|\n| [VALVE]({{ site.url }}/a) |\n",
    ]);
}

#[test]
fn mdx_keeps_its_script() {
    assert_reads(&[
        "import {\n  valve,\n} from 'valve'\n\nexport const a = {\n  valve: 1,\n}\n\nA VALVE\n",
        "<Tabs\n  values={[{a: <b>valve</b>}]}>\n    <Tab title=\"A VALVE\" value=\"valve\">\n        A *VALVE*\n    </Tab>\n</Tabs>\n",
        "{items.map(valve =>\n  valve)}\n\n<CodeBlock>\nvalve\n\nvalve\n</CodeBlock>\n\n## A VALVE {/* valve */}\n",
    ]);
}

#[test]
fn an_extension_of_a_sentence_moves_as_a_whole() {
    let page =
        "Take [[a page|this]], [b](c){ .button } ==or== ++ctrl+c++ :x:{ .lg } [[1]](d) [[b page]] it\n";
    let reversed = changed(page, |text| {
        Vec::from_iter(text.split(", ").collect::<Vec<_>>().into_iter().rev()).join(", ")
    });
    assert_eq!(
        reversed,
        "[b](c){ .button } ==or== ++ctrl+c++ :x:{ .lg } [[1]](d) [[b page]] it, Take [[a page|this]]\n"
    );
}

#[test]
fn front_matter_has_a_title_and_a_description() {
    assert_reads(&[
        "---\ntitle: A VALVE # valve\nslug: valve\ndescription: 'It''s a VALVE'\nmenu:\n  title: valve\n---\n",
        "+++\ntitle = \"A \\\"VALVE\\\"\"\n[menu]\ntitle = \"valve\"\n+++\n",
        "---\ntitle: [valve]\ndescription: &a valve\n---\n",
    ]);
    let page = "---\ntitle: Open\ndescription: >\n  Open\n  it\ntags: a\n---\n";
    let written = changed(page, |text| if text == "Open" { "No".to_owned() } else { format!("Auf: {text}") });
    assert_eq!(written, "---\ntitle: \"No\"\ndescription: \"Auf: Open it\"\ntags: a\n---\n");
}

#[test]
fn a_heading_keeps_the_id_that_its_page_links_to() {
    let page = "[a](#the-valve), [b](#the-valve-1), [c](#own)\n\n# The *valve*!\n\nThe valve\n---\n\n# A valve\n\n# Own valve {#own}\n";
    let first = first_run(page, &options());
    let (record, output) =
        first.map(|first| (first.record, String::from_utf8(first.bytes).unwrap())).unwrap();
    let headings = "# The *Ventil*!<a id=\"the-valve\"></a>\n\nThe Ventil<a id=\"the-valve-1\"></a>\n---\n\n# A Ventil\n\n# Own Ventil {#own}\n";
    assert!(output.ends_with(headings), "{output}");
    assert_eq!(damage(page, &output, FileFormat::Markdown), [""; 0]);
    assert_eq!(translated(page, &options().translated(&*output).record(record)), output);
    let dead = output.replace("<a id=\"the-valve-1\"></a>", "");
    assert_eq!(
        damage(page, &dead, FileFormat::Markdown),
        ["`#the-valve-1` leads to no heading of this page"]
    );
}

#[test]
fn escapes_are_spelled_as_they_were() {
    assert_reads(&[
        "&copy; A&nbsp;VALVE &amp; &lt;%= a %&gt; &#x27; \\{\\{ a \\}\\} {b} \\*c\\* \\[\\[d\\]\\] \\:e\\:\n",
    ]);
    // Python-Markdown would show a backslash before these.
    assert_eq!(changed("A valve\n", |_| "&lt;b&gt; ~~a~~".to_owned()), "&lt;b> &#126;&#126;a&#126;&#126;\n");
}

#[test]
fn check_finds_what_a_site_would_stumble_over() {
    let page = "---\ntitle: Open\n---\n!!! note\n\n    See [[a page]] :rocket: now.\n\n<Tabs>\n\nOpen it\n\n</Tabs>\n";
    assert_eq!(damage(page, page, FileFormat::Markdown), [""; 0]);
    for (old, new) in [
        ("note", "Hinweis"),
        ("a page", "eine Seite"),
        (":rocket:", ":Rakete:"),
        ("</Tabs>", ""),
        ("e: Open", "e: Auf: zu"),
    ] {
        assert_ne!(damage(page, &page.replace(old, new), FileFormat::Markdown), [""; 0], "{new}");
    }
}

#[test]
fn blocks_that_have_shifted_are_not_compared_with_their_neighbours() {
    let (source, translation) = ("Old\n\nSee [a](b)\n\nRun `c`\n", "Siehe [a](b)\n\nMit `c`\n\nNeu\n");
    let checked = check_file(None, source.as_bytes(), &into("de"), &options().translated(translation));
    assert!(checked.unwrap_err().to_string().contains("gained and lost blocks around line 1"));
}
