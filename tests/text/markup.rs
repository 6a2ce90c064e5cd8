//! Lifting markup out of a text and putting it back.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use termweave::text::markup::{Correspondence, Lifting, Link, Markup, lift};
use termweave::text::sentences::split;
use termweave::text::syntax::Syntax;
use termweave::{ErrorKind, MessageFormat, language};

fn locate(text: &str, part: &str) -> Range<usize> {
    let start = text.find(part).unwrap_or_else(|| panic!("{part:?} is not in {text:?}"));
    start..start + part.len()
}

fn sentence_links(source: &str, translation: &str) -> Vec<Link> {
    split(source, language::of("en")).into_iter().zip(split(translation, language::of("en"))).collect()
}

/// Restores `source`'s markup into `translation`. `links` is `word=Wort,...`, with `==` for a term.
fn restore(markup: Markup, source: &str, translation: &str, links: &str) -> String {
    let lifted = lift(source, markup).unwrap();
    let plain = lifted.plain();
    let (mut words, mut terms) = (Vec::new(), Vec::new());
    for (from, to) in links.split(',').filter_map(|link| link.split_once('=')) {
        let list = if to.starts_with('=') { &mut terms } else { &mut words };
        list.push((locate(plain, from), locate(translation, to.trim_start_matches('='))));
    }
    terms.extend(lifted.kept().iter().map(|kept| (kept.clone(), locate(translation, &plain[kept.clone()]))));
    let sentences = sentence_links(plain, translation);
    lifted
        .restore(translation, &Correspondence { sentences: &sentences, words: &words, terms: &terms })
        .unwrap()
        .text
}

fn xml(source: &str, translation: &str, links: &str) -> String {
    restore(Markup::Xml, source, translation, links)
}

fn plain(markup: Markup, source: &str) -> String {
    lift(source, markup).unwrap().plain().to_owned()
}

#[test]
fn pairs_follow_their_words() {
    assert_eq!(
        xml(
            "<b>Save</b> the <i a='>'>file</i>.",
            "Die „Datei“ speichern.",
            "Save=speichern,the=Die,file=„Datei“"
        ),
        "Die „<i a='>'>Datei</i>“ <b>speichern</b>."
    );
    assert_eq!(
        xml(
            "<b>Re</b>start the <i><u>server</u></i>.",
            "Starten Sie den Server neu.",
            "Restart=Starten,Restart=neu,the=den,server=Server"
        ),
        "<b>Starten</b> Sie den <i><u>Server</u></i> neu."
    );
    assert_eq!(xml("<b>Note:</b> hot", "Hinweis: heiß", "Note=Hinweis,hot=heiß"), "<b>Hinweis:</b> heiß");
}

#[test]
fn a_pair_around_whole_sentences_needs_no_links() {
    assert_eq!(xml("<g id=\"1\">Check the oil.</g>", "Öl prüfen.", ""), "<g id=\"1\">Öl prüfen.</g>");
    assert_eq!(xml("Stop.  <b>Check it</b>.", "Halt.  Bitte prüfen.", ""), "Halt.  <b>Bitte prüfen</b>.");
}

#[test]
fn an_empty_element_stays_with_its_neighbour() {
    let source = "Wait at least <image id=\"1\"/> minutes.";
    assert_eq!(plain(Markup::Xml, source), "Wait at least minutes.");
    assert_eq!(
        xml(source, "Mindestens Minuten warten.", "Wait=warten,minutes=Minuten"),
        "Mindestens <image id=\"1\"/> Minuten warten."
    );
    assert_eq!(
        xml("Dear <image/>, hello", "Liebe, hallo", "Dear=Liebe,hello=hallo"),
        "Liebe <image/>, hallo"
    );
    assert_eq!(xml("Open <image/>.", "Öffnen Sie.", "Open=Öffnen"), "Öffnen Sie <image/>.");
    assert_eq!(
        xml("See notes<x/> now", "Jetzt Notizen lesen", "notes=Notizen,now=Jetzt"),
        "Jetzt Notizen<x/> lesen"
    );
    assert_eq!(xml("Add <w/> <y/><z/> items", "Neue Dinge", "items=Dinge"), "Neue <w/> <y/><z/> Dinge");
}

#[test]
fn protected_content_is_not_translated() {
    let source = "Run <code>a &lt; <b>b</b></code> in <span translate=no>Home</span>.";
    assert_eq!(
        restore(Markup::Html, source, "In Home a < b starten.", ""),
        "In <span translate=no>Home</span> <code>a &lt; <b>b</b></code> starten."
    );
    let source = "<bpt id='1'>&lt;b></bpt>Save<ept id='1'>&lt;/b></ept> <ph id='2'>{0}</ph> files";
    assert_eq!(plain(Markup::Xml, source), "Save {0} files");
    assert_eq!(
        xml(source, "Alle {0} Dateien sichern", "Save=sichern,files=Dateien"),
        "Alle <ph id='2'>{0}</ph> Dateien <bpt id='1'>&lt;b></bpt>sichern<ept id='1'>&lt;/b></ept>"
    );
    assert_eq!(plain(Markup::Xml, "a <ph>plain phrase</ph>"), "a plain phrase");
}

#[test]
fn a_protected_element_survives_the_loss_of_its_stand_in() {
    let lifted = lift("Run <code>ls</code> now", Markup::Html).unwrap();
    let given = Correspondence { sentences: &[(0..10, 0..10)], words: &[(7..10, 4..10)], terms: &[] };
    assert_eq!(lifted.restore("Tue sofort", &given).unwrap().text, "Tue <code>ls</code> sofort");
}

#[test]
fn blocks_end_sentences_and_lone_tags_keep_their_order() {
    let source = "<ul><li>One<li>Two<br>Three <img src=a.png></ul>";
    assert_eq!(plain(Markup::Html, source), "\nOne\nTwo\nThree \n");
    assert_eq!(
        restore(Markup::Html, source, "\nEins\nZwei\nDrei \n", ""),
        "<ul><li>Eins<li>Zwei<br>Drei <img src=a.png></ul>"
    );
    assert_eq!(plain(Markup::Xml, "<ui>File</ui><ui>Open</ui>"), "File\nOpen");
    assert_eq!(
        xml("one</a> two <b>three", "drei zwei eins", "one=eins,two=zwei,three=drei"),
        "drei zwei eins</a><b>"
    );
}

#[test]
fn text_and_terms_are_escaped_and_never_split() {
    assert_eq!(
        xml("The <b>beta</b> lab", "Das R&D <beta> Labor", "beta lab==R&D <beta> Labor"),
        "Das <b>R&amp;D &lt;beta&gt; Labor</b>"
    );
    assert_eq!(restore(Markup::Html, "5&nbsp;kg & more", "5\u{A0}kg & mehr", ""), "5&nbsp;kg &amp; mehr");
    assert_eq!(xml("Use &product; now", "Jetzt X nutzen", ""), "Jetzt &product; nutzen");
    assert_eq!(restore(Markup::None, "Type </s> & go", "</s> & los", ""), "</s> & los");
}

#[test]
fn offsets_lead_to_the_callers_own_bytes() {
    let source = "A <b>R&amp;D</b> lab";
    let lifted = lift(source, Markup::Xml).unwrap();
    assert_eq!(&source[lifted.offsets().to_marked(2..5)], "R&amp;D");
    assert_eq!(lifted.offsets().to_plain(locate(source, "<b>R&amp;D</b>")), 2..5);
    assert!(lifted.offsets().to_plain(locate(source, "<b>")).is_empty());
    let given = Correspondence { sentences: &[(0..9, 0..9)], words: &[], terms: &[(2..5, 6..9)] };
    let restored = lifted.restore("Labor F&E", &given).unwrap();
    assert_eq!(&restored.text[restored.offsets.to_marked(6..9)], "F&amp;E");
}

#[test]
fn accelerators_are_lifted_and_put_back() {
    assert_eq!(plain(Markup::None, "E&xit"), "Exit");
    assert_eq!(restore(Markup::None, "&File", "Datei", ""), "&Datei");
    assert_eq!(restore(Markup::None, "Now _Export…", "Jetzt exportieren…", ""), "Jetzt _exportieren…");
    assert_eq!(restore(Markup::None, "&Edit", "Bearbeiten", "Edit==Bearbeiten"), "&Bearbeiten");
    assert_eq!(xml("&amp;Open %s", "%s laden", ""), "%s &amp;laden");
    for text in [
        "R&D",
        "Cut & paste",
        "user_id",
        "Set the link target to _blank",
        "a &lt; b",
        "http://a.example/?a&b",
    ] {
        assert_eq!(plain(Markup::None, text), text);
    }
}

#[test]
fn malformed_markup_names_its_position() {
    for (text, at) in [
        ("a < b", 2),
        ("R&D", 1),
        ("<b><i>x</b></i>", 7),
        ("ok <b", 3),
        ("<a b=c>", 0),
        ("x<!-- y", 1),
        ("&#xD800;", 0),
    ] {
        let error = lift(text, Markup::Xml).unwrap_err();
        assert!(error.to_string().contains(&format!("at byte {at}:")), "{text}: {error}");
    }
    assert!(lift(&"<b>".repeat(256), Markup::Xml).is_ok());
    assert_eq!(lift(&"<b>".repeat(257), Markup::Xml).unwrap_err().kind(), ErrorKind::LimitExceeded);
    assert_eq!(lift(&" ".repeat((16 << 20) + 1), Markup::None).unwrap_err().kind(), ErrorKind::LimitExceeded);
}

/// Well-formed phrases in which every tag has white space or another tag on its outer side.
fn marked_phrase() -> impl Strategy<Value = String> {
    "[a-cö]{1,3}|&lt;|<code>k</code>".prop_recursive(4, 24, 4, |inner| {
        (prop::collection::vec(inner, 1..4), prop::sample::select(vec![" ", " <x/> ", ", "]), "[bi]?")
            .prop_map(|(parts, between, name)| {
                let content = parts.join(between);
                if name.is_empty() { content } else { format!("<{name}>{content}</{name}>") }
            })
    })
}

fn words(text: &str) -> Vec<Range<usize>> {
    let start = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
    text.split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(|word| start(word)..start(word) + word.len())
        .collect()
}

fn sorted_tags(text: &str) -> Vec<&str> {
    let mut tags: Vec<&str> = text.split('<').skip(1).filter_map(|rest| rest.split('>').next()).collect();
    let mut open = Vec::new();
    for tag in tags.iter().filter(|tag| !tag.ends_with('/')) {
        match tag.strip_prefix('/') {
            Some(name) => assert_eq!(open.pop(), Some(name), "{text}"),
            None => open.push(*tag),
        }
    }
    tags.sort_unstable();
    tags
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_copy_of_the_plain_text_restores_the_original(source in marked_phrase()) {
        let lifted = lift(&source, Markup::Xml).unwrap();
        let plain = lifted.plain();
        let same = |ranges: Vec<Range<usize>>| ranges.into_iter().map(|range| (range.clone(), range)).collect::<Vec<_>>();
        let given = Correspondence { sentences: &same(split(plain, language::of("en"))), words: &same(words(plain)), terms: &same(lifted.kept().to_vec()) };
        prop_assert_eq!(&lifted.restore(plain, &given).unwrap().text, &source);
    }

    #[test]
    fn any_links_give_the_same_tags_well_nested(
        source in marked_phrase(),
        translation in "[a-c<&]{1,3}( [a-c<&]{1,3}){0,8}",
        choices in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 0..12),
    ) {
        let lifted = lift(&source, Markup::Xml).unwrap();
        let (from, to) = (words(lifted.plain()), words(&translation));
        let links: Vec<Link> = choices.iter().map(|(a, b)| (a.get(&from).clone(), b.get(&to).clone())).collect();
        let given = Correspondence { sentences: &sentence_links(lifted.plain(), &translation), words: &links, terms: &[] };
        let restored = lifted.restore(&translation, &given).unwrap();
        prop_assert_eq!(sorted_tags(&restored.text), sorted_tags(&source));
        for (at, _) in translation.match_indices(['a', 'b', 'c']) {
            prop_assert_eq!(&restored.text[restored.offsets.to_marked(at..at + 1)], &translation[at..at + 1]);
        }
    }
}

#[test]
fn a_tag_stays_between_its_colon_and_its_space_whatever_the_links_say() {
    let source = "Warning:<x/> the pump, or the valve,<x/> is hot.";
    let translation = "Warnung: Die Pumpe, oder das Ventil, ist heiß.";
    for links in ["", "Warning=Warnung,valve=Ventil", "Warning=Warnung,:=Die,valve=ist"] {
        assert_eq!(xml(source, translation, links), "Warnung:<x/> Die Pumpe, oder das Ventil,<x/> ist heiß.");
    }
}

#[test]
fn a_vue_link_is_closed_where_a_mark_comes_to_follow_it() {
    let syntax = Syntax::default().in_format(MessageFormat::Vue);
    let restored = |translation: &str| {
        let lifted = lift(
            "If you open @:cart.name it ends.",
            Lifting { syntax: Some(&syntax), ..Markup::None.into() },
        )
        .unwrap();
        let terms = [(lifted.kept()[0].clone(), locate(translation, "@:cart.name"))];
        lifted
            .restore(translation, &Correspondence { terms: &terms, ..Correspondence::default() })
            .unwrap()
            .text
    };
    assert_eq!(restored("Öffnest du @:cart.name, endet es."), "Öffnest du @:{'cart.name'}, endet es.");
    assert_eq!(restored("Wenn du @:cart.name öffnest."), "Wenn du @:cart.name öffnest.");
}
