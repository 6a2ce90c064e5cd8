//! Random messages in each syntax: reading and writing changes no byte, and the check finds any damage to a code.

use std::collections::BTreeMap;

use fastrand::Rng;
use termweave::text::markup::{Correspondence, Lifting, lift};
use termweave::text::syntax::Syntax;
use termweave::{FileFormat, FileOptions, Markup, MessageFormat, Request, WarningCode, check_file};

const MESSAGES: usize = 12;
const WORDS: [&str; 8] = ["open", "the", "größe", "file", "now", "with", "every", "page"];

/// In its codes, `N` stands for a number that makes each differ from the others.
struct Sample {
    format: MessageFormat,
    markup: Markup,
    values: &'static [&'static str],
    pairs: &'static [[&'static str; 2]],
    /// What a translation may have or lack.
    literals: &'static [&'static str],
}

const PLAIN: Sample =
    Sample { format: MessageFormat::None, markup: Markup::None, values: &[], pairs: &[], literals: &[] };

#[derive(Clone, PartialEq)]
enum Piece {
    Text(&'static str),
    Value(String),
    /// With the number of its pair.
    Open(usize, String),
    Close(usize, String),
}

impl Sample {
    fn value(&self, rng: &mut Rng, number: usize) -> Option<Piece> {
        Some(Piece::Value(rng.choice(self.values)?.replace('N', &number.to_string())))
    }

    fn pair(&self, rng: &mut Rng, number: usize) -> Vec<Piece> {
        let Some(pair) = rng.choice(self.pairs) else { return Vec::new() };
        let [open, close] = pair.map(|half| half.replace('N', &number.to_string()));
        let words = (0..rng.usize(1..3)).map(|_| Piece::Text(WORDS[rng.usize(..WORDS.len())]));
        [Piece::Open(number, open)].into_iter().chain(words).chain([Piece::Close(number, close)]).collect()
    }

    fn message(&self, rng: &mut Rng) -> Vec<Piece> {
        let mut pieces = vec![Piece::Text("Please")];
        for number in 1..rng.usize(3..7) {
            match rng.bool() && !self.pairs.is_empty() || self.values.is_empty() {
                true => pieces.extend(self.pair(rng, number)),
                false => pieces.extend(self.value(rng, number)),
            }
            pieces.push(Piece::Text(WORDS[rng.usize(..WORDS.len())]));
            pieces.extend(rng.choice(self.literals).filter(|_| rng.bool()).map(|own| Piece::Text(own)));
        }
        pieces
    }

    fn damaged(&self, pieces: &[Piece], rng: &mut Rng) -> Vec<Vec<Piece>> {
        let with = |range, new: Vec<Piece>| {
            let mut pieces = pieces.to_vec();
            pieces.splice(range, new);
            pieces
        };
        let end = pieces.len()..pieces.len();
        // A translator may set more words as code.
        let is_code =
            |piece: &Piece| matches!(piece, Piece::Value(own) if own.starts_with('`') && own.ends_with('`'));
        let added = [Vec::from_iter(self.value(rng, 9).filter(|own| !is_code(own))), self.pair(rng, 9)]
            .into_iter()
            .filter(|own| !own.is_empty());
        let mut all = Vec::from_iter(added.map(|own| with(end.clone(), own)));
        for (nth, piece) in pieces.iter().enumerate().filter(|(_, piece)| !matches!(piece, Piece::Text(_))) {
            all.push(with(nth..nth + 1, Vec::new()));
            let last = pieces
                .iter()
                .position(|own| matches!((piece, own), (Piece::Open(a, _), Piece::Close(b, _)) if a == b));
            if !matches!(piece, Piece::Close(..)) {
                all.push(with(end.clone(), pieces[nth..=last.unwrap_or(nth)].to_vec()));
            }
            if let Some(last) = last {
                let mut crossed = pieces.to_vec();
                crossed.swap(nth, last);
                all.push(crossed);
            }
        }
        all
    }

    fn reads_and_writes(&self, text: &str) {
        let syntax = Syntax::default().in_format(self.format).for_source(text);
        let lifted = lift(text, Lifting { syntax: Some(&syntax), ..self.markup.into() }).unwrap();
        let (plain, same) = (lifted.plain(), |range: std::ops::Range<usize>| (range.clone(), range));
        let starts =
            plain.split(' ').scan(0, |at, word| Some(std::mem::replace(at, *at + word.len() + 1)..*at - 1));
        let (words, terms) =
            (Vec::from_iter(starts.map(same)), Vec::from_iter(lifted.kept().iter().cloned().map(same)));
        let given = Correspondence { sentences: &[same(0..plain.len())], words: &words, terms: &terms };
        assert_eq!(lifted.restore(plain, &given).unwrap().text, text);

        let mut prose = plain.to_owned();
        lifted.kept().iter().rev().for_each(|kept| prose.replace_range(kept.clone(), ""));
        let is_prose = |word| WORDS.contains(&word) || ["Please", "it's"].contains(&word);
        assert!(prose.split_whitespace().all(is_prose), "the model would read {prose:?} for {text:?}");
    }

    /// For each source and translation, whether the check finds a fault in its codes.
    fn verdicts(&self, pairs: &[[String; 2]]) -> Vec<bool> {
        let file = |side: usize| {
            let texts = pairs.iter().map(|pair| &pair[side]).enumerate();
            match self.markup {
                Markup::None => serde_json::to_string(&BTreeMap::from_iter(
                    texts.map(|(nth, text)| (format!("k{nth:04}"), text)),
                ))
                .unwrap(),
                _ => {
                    let unit = |(nth, [source, target]): (usize, &[String; 2])| {
                        format!(
                            "<trans-unit id='{nth}'><source>{source}</source><target>{target}</target></trans-unit>"
                        )
                    };
                    format!(
                        "<xliff><file><body>{}</body></file></xliff>",
                        String::from_iter(pairs.iter().enumerate().map(unit))
                    )
                }
            }
        };
        let options = match self.markup {
            Markup::None => FileOptions::new(FileFormat::Json).translated(file(1)),
            _ => FileOptions::new(FileFormat::Xliff),
        };
        let request = Request::new("en", "de", "").message_format(self.format);
        let units = check_file(None, file(0).as_bytes(), &request, &options).unwrap().units;
        let is_fault = |code| matches!(code, WarningCode::PlaceholderMismatch | WarningCode::TagMismatch);
        units
            .iter()
            .map(|unit| unit.translation.warning_details.iter().any(|own| is_fault(own.code)))
            .collect()
    }

    fn holds(&self) {
        let (mut rng, mut pairs, mut expected) = (Rng::with_seed(31), Vec::new(), Vec::new());
        for _ in 0..MESSAGES {
            let pieces = self.message(&mut rng);
            let source = written(&pieces);
            self.reads_and_writes(&source);
            let damaged = self.damaged(&pieces, &mut rng).into_iter().map(|own| written(&own));
            // Two halves that look alike can change places.
            let damaged = damaged.filter(|own| *own != source).map(|own| (own, true));
            for (target, is_damaged) in [(source.replace("the", "die"), false)].into_iter().chain(damaged) {
                pairs.push([source.clone(), target]);
                expected.push(is_damaged);
            }
        }
        let verdicts = self.verdicts(&pairs);
        assert_eq!(verdicts.len(), pairs.len());
        for (([source, target], found), expected) in pairs.iter().zip(verdicts).zip(expected) {
            assert_eq!(found, expected, "\n{source}\n{target}");
        }
    }
}

/// The halves of a pair touch the words between them, whichever half stands first.
fn written(pieces: &[Piece]) -> String {
    let (mut text, mut open) = (String::new(), None);
    let mut is_glued = true;
    for piece in pieces {
        let (own, pair) = match piece {
            Piece::Text(own) => (*own, None),
            Piece::Value(own) => (&**own, None),
            Piece::Open(number, own) | Piece::Close(number, own) => (&**own, Some(*number)),
        };
        let closes = pair.is_some() && pair == open;
        text.extend([if is_glued || closes { "" } else { " " }, own]);
        is_glued = pair.is_some() && !closes;
        open = if closes { None } else { pair.or(open) };
    }
    text
}

macro_rules! syntaxes {
    ($($name:ident: $sample:expr,)+) => {$(
        #[test]
        fn $name() {
            $sample.holds();
        }
    )+};
}

syntaxes! {
    printf: Sample { format: MessageFormat::Printf, values: &["%N$s", "%N$-5.2f", "%N$lld", "%N$@", "%N$#@files@"], literals: &["%%"], ..PLAIN },
    printf_in_order: Sample { values: &["%s", "%d", "%b", "%.*f", "%#@vN@"], ..PLAIN },
    python: Sample { format: MessageFormat::Python, values: &["%(nN)s", "%(file N)05d"], literals: &["%%"], ..PLAIN },
    braces: Sample { format: MessageFormat::Braces, values: &["{N}", "{N,-5:F2}", "{aN!r}", "{aN:{width}}"], literals: &["{{", "}}"], ..PLAIN },
    qt: Sample { format: MessageFormat::Qt, values: &["%N", "%LN"], ..PLAIN },
    ruby: Sample { format: MessageFormat::Ruby, values: &["%{aN}", "%<aN>.2f"], ..PLAIN },
    java: Sample { format: MessageFormat::Java, values: &["{N}", "{N,number,#.##}"], literals: &["it''s", "'{'"], ..PLAIN },
    icu: Sample { format: MessageFormat::Icu, values: &["{aN}", "{aN, number}"], pairs: &[["<tN>", "</tN>"]], literals: &["it's", "'{'", "'<b>'"], ..PLAIN },
    i18next: Sample { values: &["{{aN}}", "{{- aN, date}}", "$t(a.bN, {\"n\": 1})", "<N/>"], pairs: &[["<N>", "</N>"]], ..PLAIN },
    vue: Sample { values: &["{aN}", "@:a.bN", "@.lower:(aN)"], literals: &["{'@'}", "{'|'}", "a{'@'}b.org"], ..PLAIN },
    laravel: Sample { values: &[":nameN", ":UserN", ":max_N"], ..PLAIN },
    symfony: Sample { values: &["%nameN%", "%idN%", "{{ limitN }}"], ..PLAIN },
    mediawiki: Sample {
        format: MessageFormat::MediaWiki,
        values: &["$N", "[[Special:Page N]]"],
        pairs: &[["[[Help:Page N|", "]]"], ["[https://example.org/N ", "]"], ["'''", "'''"]],
        ..PLAIN
    },
    markdown: Sample {
        format: MessageFormat::Markdown,
        values: &["`code N`", "{aN}"],
        pairs: &[["[", "](../a_N.md)"], ["[", "]({urlN} \"Title\")"], ["**", "**"], ["![", "](a.png)"]],
        literals: &["\\*"],
        ..PLAIN
    },
    restructured_text: Sample {
        values: &["``code N``", ":ref:`label-N`", ":py:meth:`~a.bN`", "|nameN|", "`Name N`_"],
        pairs: &[[":doc:`", " <a/bN>`"], ["`", " <https://example.org/N>`__"], ["**", "**"], [":guilabel:`", "`"]],
        ..PLAIN
    },
    bbcode: Sample {
        values: &["[img]a N.png[/img]", "[gallery ids=\"N\"]"],
        pairs: &[["[b]", "[/b]"], ["[color=#ffN]", "[/color]"], ["[wave amp=N]", "[/wave]"]],
        ..PLAIN
    },
    phrase: Sample { values: &["{N}"], pairs: &[["{N>", "<N}"], ["{b>", "<b}"]], ..PLAIN },
    xliff: Sample {
        markup: Markup::Xml,
        values: &["<x id=\"N\"/>", "<ph id=\"N\">%s</ph>", "<x id=\"PH_N\" equiv-text=\"{{ a &gt; 1 }}\"/>"],
        pairs: &[
            ["<x id=\"START_TAG_B_N\"/>", "<x id=\"CLOSE_TAG_B\"/>"],
            ["<bpt id=\"N\">&lt;b></bpt>", "<ept id=\"N\">&lt;/b></ept>"],
            ["<bx id=\"N\"/>", "<ex id=\"N\"/>"],
        ],
        ..PLAIN
    },
}
