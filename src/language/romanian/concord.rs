//! What a Romanian sentence needs when one of its nouns gives way to another.

use std::sync::LazyLock;

use super::{Romanian, nouns};
use crate::features;
use crate::language::WordList;
use crate::language::concord::{Change, Concord, Gap, Lexis, Replacement, Tables, Tie, Word, Words};
use crate::language::features::Features;
use crate::language::features::values::{Definite, Genitive};
use crate::language::grammar::Gender::{self, Feminine, Masculine};
use crate::language::morphology::{Morphology, Shape};
use crate::language::rows::Row;

#[rustfmt::skip]
const TABLES: Tables = Tables {
    adjective_endings: &[
        "~esc ~ească ~ești ~ești", "~tor ~toare ~tori ~toare", "~ean ~eană ~eni ~ene", "~os ~oasă ~oși ~oase",
        "~or ~oară ~ori ~oare", "~st ~stă ~ști ~ste", "~iu ~ie ~ii ~ii", "~t ~tă ~ți ~te", "~s ~să ~și ~se",
        "~d ~dă ~zi ~de", "~u ~ă ~i ~e", "~ ~ă ~i ~e",
    ],
    participle_endings: &["~at ~ată ~ați ~ate", "~it ~ită ~iți ~ite", "~ut ~ută ~uți ~ute"],
    common_plurals: &[("i", "e")],
    shortened: WordList(""),
    verb_endings: &[("ă", "a")],
    personal_pronouns: &[
        "el ea ei ele", "lui ei - -", "acesta aceasta aceștia acestea", "acestuia acesteia - -",
    ],
    object_pronouns: &["îl o îi le", "l o i le"],
    other_pronouns: &["cărui cărei - -", "căruia căreia - -", "cel cea cei cele", "acela aceea aceia acelea"],
    relative_pronouns: WordList("care ce"),
    copulas: WordList("este e sunt era erau fost fi fie fiind rămâne rămân rămas pare par devine devin devenit trebuie trebui"),
    auxiliaries: WordList("a au am ai ați"),
    agrees_with_object: false,
    adverbs: WordList("absolut acum aproape atât atât_de bine complet deja destul destul_de extrem extrem_de \
         foarte încă mai mult prea puțin"),
    conjunctions: WordList("și sau dar"),
    numerals: WordList("asemenea astfel_de trei patru cinci șase șapte opt nouă zece"),
};

#[rustfmt::skip]
const DETERMINERS: &[&str] = &[
    "un o - -", "unui unei unor unor", "niciun nicio - -", "vreun vreo - -", "acest această acești aceste",
    "acestui acestei acestor acestor", "acel acea acei acele", "acelui acelei acelor acelor",
    "același aceeași aceiași aceleași", "aceluiași aceleiași - -", "alt altă alți alte", "altui altei - -",
    "cel cea cei cele", "celui celei celor celor", "tot toată toți toate", "mult multă mulți multe", "- - doi două",
    "- - câțiva câteva", "- - ambii ambele", "unul una unii unele", "fiecărui fiecărei - -", "oricărui oricărei - -",
    "noul noua noii noile", "noului noii - -", "primul prima primii primele", "primului primei primilor primelor",
    "ultimul ultima ultimii ultimele", "ultimului ultimei - -", "întregul întreaga - -", "întregului întregii - -",
    "vechiul vechea vechii vechile", "vechiului vechii - -", "marele marea marii marile", "marelui marii - -",
    "micul mica micii micile", "propriul propria propriii propriile", "propriului propriei - -",
    "următorul următoarea următorii următoarele", "viitorul viitoarea viitorii viitoarele",
];
#[rustfmt::skip]
const ADJECTIVES: &[&str] = &[
    "său sa săi sale", "tău ta tăi tale", "meu mea mei mele", "nostru noastră noștri noastre",
    "vostru voastră voștri voastre", "nou nouă noi noi", "mare mare mari mari", "mic mică mici mici",
    "vechi veche vechi vechi", "lung lungă lungi lungi", "larg largă largi largi", "greu grea grei grele",
    "întreg întreagă întregi întregi", "negru neagră negri negre", "public publică publici publice",
];
/// The first of those are the possessives.
const POSSESSIVES: usize = 5;
/// An adjective before its noun carries the article.
const WITH_ARTICLE: &[&str] = &["~ul ~a ~ii ~ele", "~ului ~ei ~ilor ~elor"];
const PREPOSITIONS: WordList = WordList(
    "ca către cu de despre din dintr dintre după fără în într între la pe pentru peste prin printr spre sub",
);
/// What links a genitive to a noun, unless it follows that noun's own article.
const GENITIVE_ARTICLES: [&str; 4] = ["al", "a", "ai", "ale"];

static LEXIS: LazyLock<Lexis> = LazyLock::new(|| {
    let mut lexis = Lexis::new(&TABLES);
    [lexis.determiners, lexis.adjectives, lexis.leading_endings] =
        [DETERMINERS, ADJECTIVES, WITH_ARTICLE].map(Row::parse_all);
    (lexis.bare_prepositions, lexis.function_words) = (PREPOSITIONS, nouns::FUNCTION_WORDS);
    lexis.noun_endings = Romanian.noun_endings();
    lexis
});

pub fn of(noun: &Replacement) -> Concord {
    let words = Words::of(noun);
    let old = old_cells(noun, &words);
    let noun = &Replacement { cells: &old, span: noun.span.clone(), ..*noun };
    let cells = cells(noun, &words);
    let have = |value: Features| cells.iter().all(|&cell| noun.new.cells[cell].features.includes(value));
    // A neuter is masculine in the singular and feminine in the plural, and a feminine genitive looks like the plural.
    let column = |gender: Gender| {
        if noun.is_plural { 2 + usize::from(gender != Masculine) } else { Row::column(gender, false) }
    };
    let beside = |gender| if gender == Feminine && have(Genitive.into()) { 3 } else { column(gender) };
    let (mut changes, end) = LEXIS.changes(noun, &words, column, beside);
    let article = GENITIVE_ARTICLES[column(noun.new.gender().unwrap_or(Masculine))];
    let ends_in_article = noun.new.shape == Shape::Plain && have(Definite.into());
    genitives(noun, &words, end, article, ends_in_article, &mut changes);
    clitics(noun, &words, &mut changes);
    Concord { cells, changes }
}

/// The cells that the old noun may stand in here. If the lexicon has none, its ending tells.
fn old_cells(noun: &Replacement, words: &Words) -> Vec<Features> {
    // Without its article, a singular is a genitive only after a word that shows the case.
    let shows_genitive = |(nth, word): (usize, &Word)| {
        ends_in(&word.text, "ui ei ii uiași eiași")
            && (nth == 0 || LEXIS.determiners.iter().any(|row| row.has(&word.text)))
    };
    let leading =
        words[..words.noun].iter().rev().take(2).take_while(|word| !PREPOSITIONS.contains(&word.text));
    let is_genitive = !noun.is_plural && leading.enumerate().any(shows_genitive);
    let listed = noun.cells.iter().filter(|cell| cell.has(Definite) || cell.has(Genitive) == is_genitive);
    let listed = Vec::from_iter(listed.copied());
    let head = Romanian.head(&words[words.noun].text);
    let [genitive, definite] = if noun.is_plural { ["lor", "le ii"] } else { ["lui ei ii", "ul a le"] };
    let guessed = match (ends_in(head, genitive), ends_in(head, definite)) {
        (true, _) => features![Definite Genitive],
        _ if is_genitive => features![Indefinite Genitive],
        (_, true) => features![Definite Nominative],
        _ => features![Indefinite Nominative],
    };
    if listed.is_empty() { vec![guessed] } else { listed }
}

fn ends_in(word: &str, endings: &str) -> bool {
    endings.split(' ').any(|ending| word.ends_with(ending))
}

fn cells(noun: &Replacement, words: &Words) -> Vec<usize> {
    // After a preposition, only a noun that something describes has its article: `la post`, but `la locul de muncă`.
    let may_change_article = words.before(words.noun).is_some_and(|word| PREPOSITIONS.contains(&word.text))
        && words[words.noun].text.contains(' ') != (noun.new.shape == Shape::Phrase);
    noun.cells_that(|cell| {
        noun.cells.iter().any(|old| cell.includes(*old) || may_change_article && old.case == cell.case)
    })
}

fn is_genitive(word: &Word) -> bool {
    WordList("lui ei lor unui unei unor acestui acestei acestor acestuia acesteia acestora fiecărui fiecărei tuturor").contains(&word.text)
        || word.text.len() > 4 && ends_in(&word.text, "lui lor ei ii")
        || LEXIS.adjectives[..POSSESSIVES].iter().any(|row| row.has(&word.text))
}

/// Gives the genitive after a noun the `article` that it needs. The noun's adjectives reach up to the word `end`.
fn genitives(
    noun: &Replacement,
    words: &Words,
    end: usize,
    article: &str,
    ends_in_article: bool,
    changes: &mut Vec<Change>,
) {
    let next = words.noun + 1;
    let was_definite = noun.cells.iter().all(|cell| cell.has(Definite));
    if was_definite && !ends_in_article && words.after(words.noun).is_some_and(is_genitive) {
        let at = words[next].span.start;
        changes.push(Change { span: at..at, forms: vec![format!("{article} ")], tie: Tie::Certain });
    }
    let is_complement = !was_definite && words.before(words.noun).is_some_and(|word| word.text == "de");
    for nth in next..words.len() {
        let is_article = GENITIVE_ARTICLES.contains(&&*words[nth].text)
            && words
                .after(nth)
                .is_some_and(|word| is_genitive(word) || word.is_capitalised || words[nth].text != "a");
        let is_bare = nth == next && ends_in_article && words.after(nth).is_some_and(is_genitive);
        // After a bare complement it may belong to the noun before: `cota de piață a firmei`.
        let tie = if nth == end && !is_complement { Tie::Certain } else { Tie::Open };
        if is_article && words[end.min(nth)..=nth].iter().all(Word::is_joined) {
            changes.push(words.change(nth..nth + 1, &[if is_bare { "" } else { article }], tie));
        }
    }
}

/// In the perfect, a feminine object's pronoun moves behind the participle: `l-am iubit`, but `am iubit-o`.
fn clitics(noun: &Replacement, words: &Words, changes: &mut Vec<Change>) {
    let is_feminine = noun.new.gender() == Some(Feminine);
    if noun.is_plural || noun.gender.is_some_and(|old| (old == Feminine) == is_feminine) {
        return;
    }
    for (first, three) in words.windows(3).enumerate() {
        let is_perfect = |auxiliary: &Word| TABLES.auxiliaries.contains(&auxiliary.text);
        let form = match three {
            [clitic, auxiliary, verb]
                if is_feminine
                    && clitic.text == "l"
                    && clitic.gap != Gap::Hyphen
                    && is_perfect(auxiliary) =>
            {
                format!("{} {}-o", auxiliary.text, verb.text)
            }
            [auxiliary, verb, clitic]
                if !is_feminine
                    && clitic.text == "o"
                    && clitic.gap == Gap::Hyphen
                    && is_perfect(auxiliary) =>
            {
                format!("l-{} {}", auxiliary.text, verb.text)
            }
            _ => continue,
        };
        // It repeats the object in `l-am văzut pe profesor` and in `profesorul pe care l-am văzut`.
        let are = |at: usize, wanted: &str| words.get(at).is_some_and(|word| word.text == wanted);
        let repeats_noun = are(first + 3, "pe") && words.noun == first + 4
            || first == words.noun + 3 && are(first - 2, "pe") && are(first - 1, "care");
        let change =
            words.change(first..first + 3, &[form], if repeats_noun { Tie::Certain } else { Tie::Open });
        if repeats_noun || first > words.noun && noun.may_have_pronoun {
            changes
                .retain(|other| other.span.end <= change.span.start || other.span.start >= change.span.end);
            changes.push(change);
        }
    }
}
