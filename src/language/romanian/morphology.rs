//! Romanian adjectives, and the words that stand in for Romanian terms.

use std::sync::LazyLock;

use super::{Romanian, nouns, verbs};
use crate::features;
use crate::language::WordList;
use crate::language::concord::{Concord, Replacement};
use crate::language::dictionary::{Known, Rules};
use crate::language::grammar::Gender::{self, Feminine, Masculine, Neuter};
use crate::language::grammar::PLURAL;
use crate::language::grammar::PartOfSpeech::{self, Adjective, Noun, Verb};
use crate::language::lexicon::Tag;
use crate::language::morphology::{
    Exchange, Families, Governed, Morphology, Paradigm, Refit, Shape, StandIn, Target, is_ordinary,
    listed_classes, masculine,
};

/// The lexicon has a noun's plural, and a feminine one's definite genitive. An adjective has its plural, its feminine
/// and the feminine plural, which is also listed under the feminine. A verb has the columns of [`verbs`].
#[rustfmt::skip]
const RULES: Rules = &[
    "~uri np", "~ii fp", "~ări fp", "~ți mp", "~ori mp", "~i fp", "~e np", "~i mp", "~e fp",
    "~ie f 1i 0i", "~are f 3ări 3ării", "~tate f 3ăți 3ății", "~ură f 1i 1ii", "~că f 1i 1ii", "~gă f 1i 1ii",
    "~ă f 1e 1ei", "~ea f 1le 1lei", "~a f 0le 0lei", "~e f 1i 1ii",
    "~ist m 2ști", "~tor n 1are", "~sor n 1are", "~or m 0i", "~iu n 1i", "~ou n 0ri", "~u n 1e", "~ent n 0e",
    "~at n 0e", "~et n 0e", "~ar n 0e", "~er n 0e", "~aj n 0e", "~ac n 0e", "~em n 0e", "~iv n 0e", "~el n 0e",
    "~e n 0", "~ n 0uri",
    "~t m 1ți", "~d m 1zi", "~s m 1și", "~u m 1i", "~e m 1i", "~ m 0i",
    "~esc a 2ști 1ască 2ști", "~ic a 0i 0ă 0e", "~tor a 0i 1are 1are", "~os a 1și 1asă 1ase", "~st a 2ști 0ă 0e",
    "~t a 1ți 0ă 0e", "~d a 1zi 0ă 0e", "~s a 1și 0ă 0e", "~iu a 1i 1e 1i", "~u a 1i 1ă 1e", "~e a 1i 0 1i",
    "~ a 0i 0ă 0e",
    "~ească af 4ști", "~ie af 1i", "~oare af 0", "~ă af 1e", "~e af 1i",
    "~fica v 1ă 1e 1", "~ia v 0ză 1eze 1ez", "~a v 1ează 1eze 1ez", "~i v 1ește 1ească 1esc",
    "~de v 0 1ă 1 2s 2zând", "~ge v 0 1ă 1 2s 1ând", "~ne v 0 1ă 1 2s 1ând", "~te v 0 1ă 1 2s 2țând", "~e v 0 1ă 1 1ut 1ând",
];

/// English, Romanian and the Romanian plural. None has `ș` or `ț`, which models spell in two ways.
const NOUNS: &[(Gender, [&str; 3])] = &[
    (Neuter, ["system", "sistem", "sisteme"]),
    (Neuter, ["product", "produs", "produse"]),
    (Neuter, ["project", "proiect", "proiecte"]),
    (Neuter, ["program", "program", "programe"]),
    (Neuter, ["tourism", "turism", ""]),
    (Neuter, ["alcohol", "alcool", ""]),
    (Feminine, ["method", "metodă", "metode"]),
    (Feminine, ["strategy", "strategie", "strategii"]),
    (Feminine, ["platform", "platformă", "platforme"]),
    (Feminine, ["company", "companie", "companii"]),
    (Feminine, ["energy", "energie", ""]),
    (Feminine, ["technology", "tehnologie", ""]),
    (Masculine, ["indicator", "indicator", "indicatori"]),
    (Masculine, ["user", "utilizator", "utilizatori"]),
    (Masculine, ["partner", "partener", "parteneri"]),
];

const OTHERS: &[(PartOfSpeech, &str, &str)] = &[
    (Verb, "install", "instala"),
    (Verb, "verify", "verifica"),
    (Verb, "define", "defini"),
    (Verb, "include", "include"),
    (Verb, "concentrate", "se concentra"),
    (Adjective, "modern", "modern"),
    (Adjective, "normal", "normal"),
];

/// After a noun with an adjective or a complement, a genitive needs its own article: `sistemul modern al pompei`.
static STAND_INS: LazyLock<Vec<StandIn>> = LazyLock::new(|| {
    let nouns = NOUNS.iter().flat_map(|&(gender, words @ [english, noun, plural])| {
        let adjective = if gender == Feminine { "modernă" } else { "modern" };
        let phrase = [&*format!("modern {english}"), &format!("{noun} {adjective}"), plural];
        [StandIn::noun(&Romanian, words, gender), StandIn::noun(&Romanian, phrase, gender)]
    });
    nouns.flatten().chain(StandIn::regular(&Romanian, OTHERS)).collect()
});

impl Morphology for Romanian {
    fn rules(&self) -> Rules {
        RULES
    }

    fn form_names(&self) -> &'static [&'static str] {
        &[
            PLURAL,
            "definite",
            "genitive",
            "definite plural",
            "genitive plural",
            "feminine",
            "present",
            "participle",
        ]
    }

    fn parts_of_speech(&self, target: Target) -> Vec<PartOfSpeech> {
        let (first, rest) = target.split_first();
        let unknown: &[_] = if first.ends_with(['a', 'i']) { &[Noun, Verb] } else { &[Noun, Adjective] };
        match listed_classes(
            target.dictionary,
            nouns::without_article(target.dictionary, first).as_str(),
            unknown,
        ) {
            _ if matches!(first, "a" | "se") && !rest.is_empty() => vec![Verb],
            _ if nouns::is_function_word(&first.to_lowercase()) => Vec::new(),
            classes if rest.is_empty() => classes,
            // The lexicon cannot tell an adjective from the noun that is made of it.
            classes => {
                classes.into_iter().map(|class| if class == Adjective { Noun } else { class }).collect()
            }
        }
    }

    fn noun(&self, target: Target) -> Option<Paradigm> {
        nouns::paradigm(target)
    }

    fn adjective(&self, target: Target) -> Option<Paradigm> {
        let (word, rest) = Some(target.split_first())
            .filter(|(word, _)| is_ordinary(word) && !nouns::is_function_word(word))?;
        let word = &masculine(self, target.dictionary, word);
        let mut paradigm = Paradigm::new(Adjective, Shape::Plain);
        paradigm.push(features![Masculine Singular], Known::sure(word.to_owned()));
        let columns = [features![Masculine Plural], features![Feminine Singular], features![Feminine Plural]];
        for (column, features) in columns.into_iter().enumerate() {
            let listed = || target.dictionary.form_or_same(word, Tag::Adjective, column);
            paradigm.push(features, target.given_word(&features.name(), 0).unwrap_or_else(listed));
        }
        Some(paradigm.followed_by(rest))
    }

    fn verb(&self, target: Target) -> Option<Paradigm> {
        verbs::paradigm(target)
    }

    #[rustfmt::skip]
    fn noun_endings(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("ul", ""), ("l", ""), ("ului", ""), ("lui", ""), ("le", ""), ("lor", ""), ("i", ""), ("a", ""), ("a", "ă"),
            ("a", "e"), ("ei", "ă"), ("ii", "ă"), ("ii", "e"), ("ării", "are"), ("ății", "ate"), ("e", "ă"), ("i", "e"),
        ]
    }

    #[rustfmt::skip]
    fn adjective_endings(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("i", ""), ("e", ""), ("e", "ă"), ("i", "e"), ("ți", "t"), ("ul", ""), ("a", "ă"), ("ii", ""), ("ele", ""),
            ("ă", ""), ("ă", "u"), ("oare", "or"), ("oasă", "os"), ("ească", "esc"),
        ]
    }

    /// A neuter is masculine in the singular, and feminine in the plural.
    fn agree_alike(&self, one: &Paradigm, other: &Paradigm, is_plural: bool, _: &str) -> bool {
        let shows =
            |paradigm: &Paradigm| paradigm.gender() == Some(if is_plural { Masculine } else { Feminine });
        shows(one) == shows(other) && one.shape == other.shape
    }

    fn refit(&self, exchange: &Exchange) -> Vec<Refit> {
        super::exchange::refit(exchange)
    }

    fn governed(&self, word: &str) -> Option<Governed> {
        Some(match word {
            "un" | "acest" | "niciun" => &[(&[Masculine, Neuter], features![Indefinite Nominative Singular])],
            "o" | "această" | "nicio" => &[(&[Feminine], features![Indefinite Nominative Singular])],
            "unui" | "acestui" => &[(&[Masculine, Neuter], features![Indefinite Genitive])],
            "unei" | "acestei" => &[(&[Feminine], features![Indefinite Genitive])],
            "aceste" | "două" => &[(&[Feminine, Neuter], features![Indefinite Plural])],
            _ => return None,
        })
    }

    /// An adjective before its noun carries the article: `noii operatori`.
    fn governed_by_adjective(&self, word: &str) -> Option<Governed> {
        Some(match word {
            "noul" | "primul" | "ultimul" | "principalul" => {
                &[(&[Masculine, Neuter], features![Indefinite Nominative Singular])]
            }
            "noua" | "prima" | "ultima" | "principala" => {
                &[(&[Feminine], features![Indefinite Nominative Singular])]
            }
            "noii" | "primii" | "ultimii" | "principalii" => &[(&[Masculine], features![Indefinite Plural])],
            "noile" | "primele" | "ultimele" | "principalele" => {
                &[(&[Feminine, Neuter], features![Indefinite Plural])]
            }
            _ => return None,
        })
    }

    fn concord(&self, noun: &Replacement) -> Option<Concord> {
        Some(super::concord::of(noun))
    }

    fn attribute_link(&self) -> Option<&'static str> {
        Some("de")
    }

    fn links(&self) -> Families {
        &[WordList("de cu despre din în la pe pentru privind")]
    }

    fn stand_ins(&self) -> &'static [StandIn] {
        &STAND_INS
    }

    fn variant_spelling(&self, form: &str) -> Option<String> {
        form.contains(['ș', 'ț']).then(|| form.replace('ș', "ş").replace('ț', "ţ"))
    }
}
