use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use termweave::text::syntax::templates;
use termweave::{FileFormat, FileOptions};

use super::{damage, translated};
use crate::pseudo::translate_with;
use crate::support::{into, text};

struct Language {
    values: &'static [&'static str],
    /// The opening, the branch if any, and the closing.
    blocks: &'static [[&'static str; 3]],
    comment: &'static str,
}

/// A stretch of a page.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Piece {
    Text(&'static str),
    Value(&'static str),
    Statement(&'static str),
    Comment(&'static str),
}

fn spelled(pieces: &[Piece]) -> String {
    let spelling = |piece: &Piece| match *piece {
        Piece::Text(own) | Piece::Value(own) | Piece::Statement(own) | Piece::Comment(own) => own,
    };
    pieces.iter().map(spelling).collect()
}

fn pages(language: &'static Language, format: FileFormat) -> impl Strategy<Value = Vec<Piece>> {
    let ([start, end], words) = match format {
        FileFormat::Html => (
            ["<p>Open", " now.</p>\n"],
            &["valve", "<b>valve</b>", "&amp;", "&#123;&#123; a &#125;&#125;", "it's"],
        ),
        _ => (["Open", " now.\n\n"], &["valve", "**valve**", "&amp;", "\\{\\{ a \\}\\}", "it's"]),
    };
    let word = prop_oneof![
        4 => prop::sample::select(&words[..]).prop_map(Piece::Text),
        3 => prop::sample::select(language.values).prop_map(Piece::Value),
        1 => Just(Piece::Comment(language.comment)),
    ];
    let paragraph = prop::collection::vec(word, 1..5).prop_map(move |words| {
        let spaced = words.into_iter().flat_map(|word| [Piece::Text(" "), word]);
        Vec::from_iter([Piece::Text(start)].into_iter().chain(spaced).chain([Piece::Text(end)]))
    });
    let block = paragraph.prop_recursive(2, 6, 2, move |inner| {
        (prop::sample::select(language.blocks), inner.clone(), inner).prop_map(|(tags, first, second)| {
            let line = |tag: &'static str| {
                if tag.is_empty() { vec![] } else { vec![Piece::Statement(tag), Piece::Text("\n")] }
            };
            [line(tags[0]), first, line(tags[1]), second, line(tags[2])].concat()
        })
    });
    prop::collection::vec(block, 1..3).prop_map(|blocks| blocks.concat())
}

/// The page with one code dropped, doubled, added or crossed with the next statement, in each way that applies to it.
fn damaged(page: &[Piece], choice: prop::sample::Index, language: &Language) -> Vec<Vec<Piece>> {
    let is_statement = |nth: &usize| matches!(page[*nth], Piece::Statement(_));
    let codes = Vec::from_iter(
        (0..page.len()).filter(|nth| is_statement(nth) || matches!(page[*nth], Piece::Value(_))),
    );
    let with = |at: usize, new: &[Piece]| [&page[..at], new, &page[at + 1..]].concat();
    let last = page.iter().rposition(|piece| *piece == Piece::Text(" ")).unwrap();
    let mut all = vec![with(
        last,
        &[page[last], Piece::Value(language.values[choice.index(language.values.len())]), page[last]],
    )];
    if !codes.is_empty() {
        let at = *choice.get(&codes);
        all.extend([with(at, &[]), with(at, &[page[at], Piece::Text(" "), page[at]])]);
    }
    let mut statements = (0..page.len()).filter(is_statement);
    if let Some((first, last)) = statements.next().zip(statements.next_back()) {
        let mut crossed = page.to_vec();
        crossed.swap(first, last);
        all.push(crossed);
    }
    all
}

fn holds_for(language: &'static Language) {
    for format in [FileFormat::Html, FileFormat::Markdown] {
        let config = ProptestConfig {
            cases: 16,
            rng_seed: RngSeed::Fixed(31),
            failure_persistence: None,
            max_shrink_iters: 50,
            ..Default::default()
        };
        let property = |(page, choice): (Vec<Piece>, prop::sample::Index)| {
            let (source, options) = (spelled(&page), FileOptions::new(format));
            let codes =
                page.iter().filter(|piece| !matches!(piece, Piece::Text(_))).map(|piece| spelled(&[*piece]));
            let read = templates::read(&source).into_iter().map(|code| source[code.span].to_owned());
            prop_assert_eq!(Vec::from_iter(read), Vec::from_iter(codes));
            let copy =
                translate_with(source.as_bytes(), &into("de"), &options, |text, _| Some(text.to_owned()));
            prop_assert_eq!(&text(copy), &source);
            let translation = translated(&source, &options);
            prop_assert_eq!(&translation, &source.replace("valve", "Ventil"));
            prop_assert_eq!(damage(&source, &translation, format), [""; 0]);
            for broken in damaged(&page, choice, language).iter().map(|own| spelled(own)) {
                prop_assert!(!damage(&source, &broken, format).is_empty(), "{}\nbecame\n{}", source, broken);
            }
            Ok(())
        };
        TestRunner::new(config)
            .run(&(pages(language, format), any::<prop::sample::Index>()), property)
            .unwrap();
    }
}

#[test]
fn erb() {
    holds_for(&Language {
        values: &[
            "<%= user.name %>",
            "<%= link_to \"a > b\", path(a: 1), class: '<x' %>",
            "<%== a * b * c -%>",
        ],
        blocks: &[
            ["<% if a < b %>", "<% else %>", "<% end %>"],
            ["<%- items.each do |item| -%>", "", "<% end -%>"],
        ],
        comment: "<%# it's <b> %>",
    });
}

#[test]
fn ejs() {
    holds_for(&Language {
        values: &["<%= a && b %>", "<%- include('head', {a: 1}) %>"],
        blocks: &[
            ["<% if (a) { %>", "<% } else { %>", "<% } %>"],
            ["<%_ list.forEach(a => { _%>", "", "<% }); %>"],
        ],
        comment: "<%# a note %>",
    });
}

#[test]
fn jsp() {
    holds_for(&Language {
        values: &[
            "${user.age > 1 ? 'a' : '}'}",
            "<c:out value=\"${a}\"/>",
            "<%= bean.get() %>",
            "#{bean.name}",
        ],
        blocks: &[
            ["<c:if test=\"${a > b}\">", "", "</c:if>"],
            ["<% for (int i = 0; i < n; i++) { %>", "", "<% } %>"],
        ],
        comment: "<%-- <%= a %> --%>",
    });
}

#[test]
fn php() {
    holds_for(&Language {
        values: &["<?= $a->b ?>", "<?php echo '?>' . $a; ?>", "<?php the_title(); ?>"],
        blocks: &[
            ["<?php if ($a->b) { ?>", "<?php } else { ?>", "<?php } ?>"],
            ["<?php foreach ($a as $k => $v): ?>", "", "<?php endforeach; ?>"],
        ],
        comment: "<?php // it's ?>",
    });
}

#[test]
fn thymeleaf() {
    holds_for(&Language {
        values: &["[[${user.name}]]", "[(#{welcome(${a[0]})})]"],
        blocks: &[
            ["[# th:if=\"${a[0] > 1}\"]", "", "[/]"],
            ["<th:block th:each=\"a : ${b}\">", "", "</th:block>"],
        ],
        comment: "<%-- a --%>",
    });
}

#[test]
fn liquid_and_jinja() {
    holds_for(&Language {
        values: &["{{ page.title | append: \"}}\" }}", "{% link _posts/a_b_c.md %}", "{{- a*b*c -}}"],
        blocks: &[
            ["{% if a > b %}", "{%- elsif c -%}", "{% endif %}"],
            ["{% for a in b %}", "", "{% endfor %}"],
        ],
        comment: "{# it's <b> #}",
    });
}

#[test]
fn hugo() {
    holds_for(&Language {
        values: &["{{< term id=\"a_b\" >}}", "{{% param \"a\" %}}", "{{ .Site.Title | printf `%s` }}"],
        blocks: &[["{{< note >}}", "", "{{< /note >}}"], ["{{ with .Params.a }}", "{{ else }}", "{{ end }}"]],
        comment: "{{/* it's */}}",
    });
}

#[test]
fn handlebars() {
    holds_for(&Language {
        values: &["{{{body}}}", "{{> user tag=\"h1\"}}"],
        blocks: &[["{{#if a}}", "{{else}}", "{{/if}}"], ["{{#each list as |a|}}", "", "{{/each}}"]],
        comment: "{{!-- }} --}}",
    });
}

#[test]
fn code_of_an_unknown_language_is_in_no_sentence_or_is_one_of_its_words() {
    for code in [
        "@if (valve > 1) {",
        "@foreach($valve in $a)",
        "{if $valve}",
        "{#each valve as a}",
        "<#if valve>",
        "[% IF valve %]",
    ] {
        let page = format!("<p>\n{code}\nOpen it.\n</p>");
        assert_eq!(translated(&page, &FileOptions::new(FileFormat::Html)), page);
    }
    for code in ["@Model.Name", "@lang('a.b')", "{$user->name}", "{!! $a !!}", "{a.b + 1}", "[% name %]"] {
        let text = format!("Ask {code}, a@b.org, @b.org or @anna {{some plain words}}.");
        assert_eq!(Vec::from_iter(templates::read(&text).into_iter().map(|own| &text[own.span])), [code]);
    }
}

#[test]
fn a_value_stays_in_its_block() {
    let source = "<p>Hello <%= a %> there</p>\n<% list.each do |b| %>\n<%= b %>\n<% end %>";
    let moved = "<p>Hallo <%= a %> du</p>\n<%= b %>\n<% list.each do |b| %>\n<% end %>";
    assert_eq!(
        damage(source, moved, FileFormat::Html),
        ["`<%= b %>` stands in another block than in the source"]
    );
    let sources = std::cell::RefCell::new(Vec::new());
    let page =
        "<p>A {% if a %}new {% endif %}valve</p>\n<p>For {% for a in b %}{{ a }} and {% endfor %}you</p>";
    let note = |text: &str, _| Some(text.to_owned()).inspect(|text| sources.borrow_mut().push(text.clone()));
    translate_with(page.as_bytes(), &into("de"), &FileOptions::new(FileFormat::Html), note).unwrap();
    assert_eq!(sources.take(), ["A {% if a %}new {% endif %}valve", "For", "{{ a }} and", "you"]);
}

#[test]
fn a_translator_may_translate_the_wording_in_a_code_but_not_its_keys() {
    let link = |label: &str, key: &str| {
        format!("<p>See <%= link_to \"{label}\", t('{key}') %> now</p>\n<%= f \"{label}\", '{key}' %>")
    };
    assert_eq!(damage(&link("Home", "home"), &link("Startseite", "home"), FileFormat::Html), [""; 0]);
    assert_eq!(damage(&link("Home", "home"), &link("Home", "heim"), FileFormat::Html).len(), 3);
}

#[test]
fn attributes_keep_their_code_and_their_escapes() {
    let page = "<a href=\"<%= url \"valve\" %>\" title=\"A valve of <%= h \"a > b\" %>\" lang=\"{{ a }}\">x</a>\
                <img alt='&#123;&#123; a &#125;&#125; valve'><img alt=\"{% if a %}valve{% endif %}\">";
    let decode =
        |text: &str, _| Some(text.replace("A valve", "\"Ventil\"").replace("&#125; valve", "&#125; Ventil"));
    let expected = page.replace("A valve", "&quot;Ventil&quot;").replace("&#125; valve", "&#125; Ventil");
    assert_eq!(
        text(translate_with(page.as_bytes(), &into("de"), &FileOptions::new(FileFormat::Html), decode)),
        expected
    );
}

#[test]
fn check_finds_a_block_that_has_lost_its_end_tag() {
    let found = damage("<div><p>Open it</p></div>", "<div><p>Auf</p>", FileFormat::Html);
    assert_eq!(found, ["the source has no `<div>` here"]);
}

#[test]
fn a_block_that_goes_into_a_style_sheet_or_a_script_is_no_text() {
    for opening in ["<% content_for :style do %>", "<%= javascript_tag do %>"] {
        let page = format!(
            "{opening}\nvalve {{\n  valve: 1;\n}}\n<% end %>\n<% content_for :description do %>\nA VALVE\n<% end %>"
        );
        let translation = translated(&page.replace("VALVE", "valve"), &FileOptions::new(FileFormat::Html));
        assert_eq!(translation, page.replace("VALVE", "Ventil"));
    }
}
