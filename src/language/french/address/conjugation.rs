//! The verb of `tu`, from that of `vous`.

use crate::language::WordList;
use crate::language::address::{Sentence, paired, with_paired_ending};
use crate::language::dictionary::Dictionary;
use crate::language::lexicon::Tag;

/// The lexicon's column with the present of `je`.
const FIRST_PERSON: usize = 2;

const IRREGULAR: &str = "avez as, êtes es, allez vas, pouvez peux, voulez veux, devez dois, savez sais, \
    dites dis, soyez sois, ayez aies, sachez saches, veuillez veuilles, serez seras, aurez auras, ferez feras, \
    irez iras, saurez sauras, verrez verras, lisez lis, relisez relis, sentez sens, ressentez ressens, \
    consentez consens, servez sers, partez pars, sortez sors, vivez vis, venez viens, croyez crois, voyez vois, \
    revoyez revois, prévoyez prévois, buvez bois, valez vaux, dormez dors, puissiez puisses, fassiez fasses, \
    sachiez saches, étiez étais, aviez avais";
/// The endings of the present, for verbs that are not in `-er`.
const ENDINGS: &str = "faites fais, prenez prends, mettez mets, battez bats, venez viens, tenez tiens, cevez çois, \
    crivez cris, suivez suis, uvrez uvres, ffrez ffres, cueillez cueilles, courez cours, quérez quiers, \
    naissez nais, raissez rais, issez is, uisez uis, rdisez rdis, eignez eins, oignez oins, raignez rains, \
    solvez sous, cluez clus, rompez romps, perdez perds, endez ends, pondez ponds, trayez trais";
/// The subjunctives whose stem is not that of the present.
const SUBJUNCTIVES: &str = "preniez prennes, veniez viennes, teniez tiennes, ceviez çoives, deviez doives, \
    vouliez veuilles, alliez ailles, voyiez voies, croyiez croies";
const IRREGULAR_COMMANDS: &str = "avoir aie, être sois, aller va, savoir sache";
const NO_VERBS: WordList = WordList("assez chez nez rez merguez");

pub fn is_plural(word: &str) -> bool {
    word.ends_with("ez") && word.len() > 3 && !NO_VERBS.contains(word)
        || WordList("êtes faites refaites dites").contains(word)
}

pub fn is_infinitive(sentence: &Sentence, nth: usize) -> bool {
    let (word, dictionary) = (sentence.word(nth), sentence.dictionary);
    let has_ending = ["er", "ir", "re"].iter().any(|ending| word.ends_with(ending));
    let is_listed = |verb: bool| dictionary.tags(word).any(|tag| (tag == Tag::Verb) == verb);
    let is_function_word = WordList("votre notre entre contre hier").contains(word);
    has_ending
        && sentence.is_free(nth)
        && !sentence.looks_like_name(nth)
        && (is_listed(true) || !is_listed(false) && !is_function_word)
}

/// A form in `-iez` is a subjunctive or an imperfect.
pub fn singular(plural: &str, is_subjunctive: bool, dictionary: Dictionary) -> String {
    if let Some(listed) = paired(IRREGULAR, plural) {
        return listed.to_owned();
    }
    let stem = plural.strip_suffix("ez").unwrap_or(plural);
    if is_listed_in_er(stem, dictionary) {
        return present_in_er(stem, dictionary);
    }
    if let Some(present) = with_paired_ending(ENDINGS, plural) {
        return present;
    }
    let is_future = |stem: &str| {
        ["er", "ir", "dr", "rr", "vr", "ttr", "îtr", "aur", "lur"].iter().any(|ending| stem.ends_with(ending))
    };
    match stem.strip_suffix('i') {
        None if is_future(stem) => format!("{stem}as"),
        None => present_in_er(stem, dictionary),
        Some(_)
            if dictionary.lexicon.is_none()
                && ["ifi", "opi", "bli"].iter().any(|own| stem.ends_with(own)) =>
        {
            format!("{stem}es")
        }
        Some(stem) if is_future(stem) && !is_listed_in_er(stem, dictionary) || !is_subjunctive => {
            imperfect(stem)
        }
        Some(stem) if is_listed_in_er(stem, dictionary) && stem != "all" => present_in_er(stem, dictionary),
        Some(stem) => with_paired_ending(SUBJUNCTIVES, plural).unwrap_or_else(|| format!("{stem}es")),
    }
}

pub fn imperative(plural: &str, dictionary: Dictionary) -> String {
    let mut form = singular(plural, false, dictionary);
    if form.ends_with("es") && form != "es" || form == "vas" {
        form.pop();
    }
    form
}

pub fn imperative_of_infinitive(infinitive: &str, dictionary: Dictionary) -> String {
    match (paired(IRREGULAR_COMMANDS, infinitive), infinitive.strip_suffix("er")) {
        (Some(listed), _) => listed.to_owned(),
        (_, Some(stem)) => present_in_er(stem, dictionary).trim_end_matches('s').to_owned(),
        _ => dictionary.form_or_same(infinitive, Tag::Verb, FIRST_PERSON).value,
    }
}

fn is_listed_in_er(stem: &str, dictionary: Dictionary) -> bool {
    dictionary.tags(&format!("{stem}er")).any(|tag| tag == Tag::Verb)
}

fn present_in_er(stem: &str, dictionary: Dictionary) -> String {
    let first_person = dictionary.form_or_same(&format!("{stem}er"), Tag::Verb, FIRST_PERSON).value;
    let respelled = with_paired_ending("ére ère, oye oie, uye uie, éte ète, éde ède, ége ège", &first_person);
    respelled.unwrap_or(first_person) + "s"
}

/// Or the conditional, from the stem of the future.
fn imperfect(stem: &str) -> String {
    with_paired_ending("c çais, g geais", stem).unwrap_or_else(|| format!("{stem}ais"))
}
