//! French nouns and adjectives, and the words that stand in for French terms.

use std::sync::LazyLock;

use super::elision::{BY_SOUND, shape};
use super::{French, verbs};
use crate::features;
use crate::language::dictionary::{Known, Rules};
use crate::language::grammar::Gender::{self, Feminine, Masculine};
use crate::language::grammar::PartOfSpeech::{self, Adjective, Noun, Verb};
use crate::language::grammar::{Grammar, PLURAL};
use crate::language::lexicon::Tag;
use crate::language::morphology::{
    Exchange, Governed, Morphology, Paradigm, Refit, Shape, StandIn, Target, is_ordinary, listed_classes,
    masculine, phrase, without_pronoun,
};
use crate::language::{Language, WordList};

/// The lexicon has a noun's plural, an adjective's plural and feminine, and the columns of [`verbs`].
#[rustfmt::skip]
const RULES: Rules = &[
    "~ions fp", "~tés fp", "~ages mp", "~èmes mp", "~es fp", "~s mp", "~ux mp", "~s fp", "~x fp",
    "~tion f 0s", "~sion f 0s", "~xion f 0s", "~aison f 0s", "~té f 0s", "~ée f 0s", "~age m 0s", "~ège m 0s",
    "~isme m 0s", "~ème m 0s", "~amme m 0s", "~mètre m 0s", "~scope m 0s", "~phone m 0s", "~aire m 0s", "~cle m 0s",
    "~iste m 0s", "~ble m 0s", "~tre m 0s", "~dre m 0s", "~ède m 0s", "~e f 0s",
    "~al m 1ux", "~travail m 2ux", "~au m 0x", "~eu m 0x", "~s m 0", "~x m 0", "~z m 0", "~ m 0s",
    "~au f 0x", "~s f 0", "~x f 0", "~ f 0s",
    "~al a 1ux 0e", "~eau a 0x 2lle", "~eux a 0 1se", "~el a 0s 0le", "~eil a 0s 0le", "~en a 0s 0ne", "~on a 0s 0ne",
    "~if a 0s 1ve", "~er a 0s 2ère", "~teur a 0s 3rice", "~et a 0s 2ète", "~e a 0s 0", "~s a 0 0e", "~ a 0s 0e",
    "~cer v 2é 1 1 3çons 1nt 0a", "~ger v 2é 1 1 1ons 1nt 0a", "~er v 2é 1 1 2ons 1nt 0a",
    "~ir v 1 1t 1s 1ssons 1ssent 0a", "~re v 2u 2 2s 2ons 2ent 1a",
];

const BEFORE_NOUN: WordList = WordList(
    "bon bonne court courte dernier dernière double faible fausse faux grand grande gros grosse haut haute jeune \
     long longue mauvais mauvaise meilleur meilleure nouveau nouvel nouvelle petit petite premier première",
);
const FUNCTION_WORDS: WordList = WordList(
    "le la les un une ce cet cette ces son sa ses leur leurs et ou qui que ne se il elle ils est sont a ont avec sans \
     dans sous contre entre vers chez non",
);

/// English, French and the French plural.
const NOUNS: &[(Gender, [&str; 3])] = &[
    (Masculine, ["system", "système", "systèmes"]),
    (Masculine, ["product", "produit", "produits"]),
    (Masculine, ["engine", "moteur", "moteurs"]),
    (Masculine, ["network", "réseau", "réseaux"]),
    (Masculine, ["tourism", "tourisme", ""]),
    (Masculine, ["sugar", "sucre", ""]),
    (Masculine, ["tool", "outil", "outils"]),
    (Masculine, ["element", "élément", "éléments"]),
    (Masculine, ["object", "objet", "objets"]),
    (Masculine, ["alcohol", "alcool", ""]),
    (Feminine, ["machine", "machine", "machines"]),
    (Feminine, ["method", "méthode", "méthodes"]),
    (Feminine, ["strategy", "stratégie", "stratégies"]),
    (Feminine, ["technology", "technologie", ""]),
    (Feminine, ["music", "musique", ""]),
    (Feminine, ["unit", "unité", "unités"]),
    (Feminine, ["factory", "usine", "usines"]),
    (Feminine, ["initiative", "initiative", "initiatives"]),
    (Feminine, ["energy", "énergie", ""]),
];

const OTHERS: &[(PartOfSpeech, &str, &str)] = &[
    (Verb, "verify", "vérifier"),
    (Verb, "modify", "modifier"),
    (Verb, "define", "définir"),
    (Verb, "install", "installer"),
    (Verb, "use", "utiliser"),
    (Verb, "establish", "établir"),
    (Verb, "concentrate", "se concentrer"),
    (Verb, "adapt", "s'adapter"),
    (Adjective, "normal", "normal"),
    (Adjective, "special", "spécial"),
    (Adjective, "small", "petit"),
];

static STAND_INS: LazyLock<Vec<StandIn>> = LazyLock::new(|| {
    let nouns = NOUNS.iter().filter_map(|&(gender, words)| StandIn::noun(&French, words, gender));
    nouns.chain(StandIn::regular(&French, OTHERS)).collect()
});

fn is_function_word(word: &str) -> bool {
    French.is_preposition(word) || FUNCTION_WORDS.contains(word) || word.contains(['\'', '’'])
}

/// The plural of a word beside the noun. Only a listed one changes, unless no lexicon could list it.
fn agreeing_plural(Target { dictionary, .. }: Target, word: &str, gender: Gender) -> Known<String> {
    let is_adjective =
        dictionary.tags(word).any(|tag| matches!(tag, Tag::Adjective | Tag::FeminineAdjective));
    let is_noun = !is_adjective && dictionary.tags(word).any(|tag| tag.gender().is_some());
    match gender {
        _ if is_noun
            || !is_ordinary(word)
            || word.starts_with(char::is_uppercase)
            || word.ends_with("ment") =>
        {
            Known::sure(word.to_owned())
        }
        Feminine if word.ends_with('e') => Known::sure(format!("{word}s")),
        _ => dictionary.form_or_same(word, Tag::Adjective, 0),
    }
}

impl Morphology for French {
    fn rules(&self) -> Rules {
        RULES
    }

    fn form_names(&self) -> &'static [&'static str] {
        &[PLURAL, "feminine", "present", "participle"]
    }

    fn parts_of_speech(&self, target: Target) -> Vec<PartOfSpeech> {
        let (first, rest) = target.split_first();
        let is_infinitive = ["er", "ir", "re"].iter().any(|ending| first.ends_with(ending));
        let unknown: &[_] = if is_infinitive { &[Noun, Adjective, Verb] } else { &[Noun, Adjective] };
        match listed_classes(target.dictionary, first, unknown) {
            _ if without_pronoun(target.text, verbs::REFLEXIVE).is_some() => vec![Verb],
            _ if is_function_word(&first.to_lowercase()) => Vec::new(),
            _ if !rest.is_empty() && BEFORE_NOUN.contains(first) => vec![Noun],
            classes => classes.into_iter().filter(|&class| rest.is_empty() || class != Adjective).collect(),
        }
    }

    /// The noun and its adjectives change, up to the first preposition.
    fn noun(&self, target: Target) -> Option<Paradigm> {
        let Target { text, dictionary, is_source_plural, .. } = target;
        // French has no neuter, so that gender was meant for another language.
        let gender = target.grammar.gender.filter(|&gender| gender != Gender::Neuter);
        let grammar = &Grammar { gender, ..target.grammar.clone() };
        let words = Vec::from_iter(text.split(' '));
        let changing = 1 + words[1..].iter().take_while(|word| !is_function_word(word)).count();
        let nth = usize::from(changing > 1 && BEFORE_NOUN.contains(words[0]));
        if !is_ordinary(words[nth]) && gender.is_none() {
            return None;
        }
        let tag = dictionary.noun_tag(words[nth], grammar, is_source_plural)?;
        let (gender, mut paradigm) = (tag.value.gender()?, Paradigm::of_noun(&tag, grammar, shape(text)));
        if matches!(tag.value, Tag::Plural(_)) {
            paradigm.push(features![Plural], Known::sure(text.to_owned()));
            return Some(paradigm);
        }
        paradigm.push(features![Singular], Known::sure(text.to_owned()));
        let plurals = words.iter().enumerate().map(|(at, &word)| match at {
            _ if at >= changing || !is_ordinary(word) => Known::sure(word.to_owned()),
            _ if at == nth => dictionary.form_or_same(word, tag.value, 0),
            _ => agreeing_plural(target, word, gender),
        });
        paradigm.push(
            features![Plural],
            grammar.form(PLURAL).map_or_else(|| phrase(plurals), |given| Known::sure(given.into())),
        );
        Some(paradigm)
    }

    fn adjective(&self, target: Target) -> Option<Paradigm> {
        let (word, rest) =
            Some(target.split_first()).filter(|(word, _)| is_ordinary(word) && !is_function_word(word))?;
        let word = &masculine(self, target.dictionary, word);
        let form = |name, column| {
            target
                .given_word(name, 0)
                .unwrap_or_else(|| target.dictionary.form_or_same(word, Tag::Adjective, column))
        };
        let mut paradigm = Paradigm::new(
            Adjective,
            if BEFORE_NOUN.contains(word) { Shape::BeforeNoun } else { Shape::Plain },
        );
        paradigm.push(features![Masculine Singular], Known::sure(word.to_owned()));
        paradigm.push(features![Masculine Plural], form(PLURAL, 0));
        let feminine = form("feminine", 1);
        let ending = if feminine.value.ends_with('s') { "" } else { "s" };
        paradigm.push_endings(
            &feminine,
            &[(features![Feminine Singular], ""), (features![Feminine Plural], ending)],
        );
        Some(paradigm.followed_by(rest))
    }

    fn verb(&self, target: Target) -> Option<Paradigm> {
        verbs::paradigm(target)
    }

    #[rustfmt::skip]
    fn adjective_endings(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("s", ""), ("x", ""), ("aux", "al"), ("e", ""), ("elle", "eau"), ("le", ""), ("ne", ""), ("ve", "f"),
            ("se", "x"), ("ère", "er"), ("rice", "eur"),
        ]
    }

    fn agree_alike(&self, one: &Paradigm, other: &Paradigm, _: bool, before: &str) -> bool {
        let previous = before.split_whitespace().next_back().unwrap_or_default().to_lowercase();
        let depends_on_sound = !previous.ends_with(char::is_alphabetic) || BY_SOUND.contains(&previous);
        one.gender() == other.gender() && (one.shape == other.shape || !depends_on_sound)
    }

    fn refit(&self, exchange: &Exchange) -> Vec<Refit> {
        super::exchange::refit(exchange)
    }

    fn governed(&self, word: &str) -> Option<Governed> {
        Some(match word {
            "le" | "un" | "du" | "au" | "ce" | "cet" | "tout" => &[(&[Masculine], features![Singular])],
            "la" | "une" | "cette" | "ma" | "sa" | "toute" => &[(&[Feminine], features![Singular])],
            "l" | "mon" | "son" | "notre" | "votre" => &[(&[Masculine, Feminine], features![Singular])],
            "les" | "des" | "aux" | "ces" | "mes" | "ses" | "nos" | "vos" | "leurs" => {
                &[(&[Masculine, Feminine], features![Plural])]
            }
            "tous" => &[(&[Masculine], features![Plural])],
            "toutes" => &[(&[Feminine], features![Plural])],
            _ => return None,
        })
    }

    fn governed_by_adjective(&self, word: &str) -> Option<Governed> {
        let singular = Some(word)
            .filter(|word| BEFORE_NOUN.contains(word))
            .or_else(|| word.strip_suffix(['s', 'x']).filter(|singular| BEFORE_NOUN.contains(singular)))?;
        Some(match singular {
            "double" | "faible" | "jeune" => return None,
            _ if singular.ends_with('e') => {
                &[(&[Feminine], features![Singular]), (&[Feminine], features![Plural])]
            }
            _ => &[(&[Masculine], features![Singular]), (&[Masculine], features![Plural])],
        })
    }

    fn stand_ins(&self) -> &'static [StandIn] {
        &STAND_INS
    }
}
