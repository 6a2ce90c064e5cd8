//! The verb of `tu`, from that in `-ți`.

use crate::language::WordList;
use crate::language::address::{paired, pairs, with_paired_ending};
use crate::language::dictionary::Dictionary;
use crate::language::lexicon::Tag;

/// The lexicon's column with the present of the third person.
const THIRD_PERSON: usize = 0;

const INFINITIVES: &str = "aveți avea, puteți putea, vedeți vedea, revedeți revedea, vreți vrea, sunteți fi, \
    ați avea, veți vrea, erați fi, beți bea, apăreți apărea, lasați lăsa, apasați apăsa";
const SINGULARS: &str = "aveți ai, ați ai, veți vei, puteți poți, sunteți ești, fiți fii, erați erai, vreți vrei, \
    vedeți vezi, revedeți revezi, luați iei, preluați preiei, reluați reiei, dați dai, redați redai, stați stai, \
    știți știi, beți bei, lăsați lași, apăsați apeși, ieșiți ieși, săriți sari, cumpărați cumperi, \
    numărați numeri, învățați înveți, căutați cauți, adăugați adaugi, jucați joci, haideți hai, aveați aveai, \
    puteați puteai, apăreți apari, rugați rogi, muriți mori";
const IMPERATIVES: &str = "aveți ai, fiți fii, vedeți vezi, revedeți revezi, faceți fă, refaceți refă, luați ia, \
    dați dă, stați stai, veniți vino, reveniți revino, deveniți devino, ieșiți ieși, săriți sari, mergeți mergi, \
    treceți treci, rămâneți rămâi, ziceți zi, haideți hai, aflați află";
/// Verbs of `tu` that end as the plural does.
const SINGULARS_IN_TI: WordList = WordList(
    "admiți arăți emiți eviți inviți limiți omiți permiți promiți repeți retrimiți transmiți trimiți uiți",
);
/// Where the lexicon or its analogies fail.
const THIRD_PERSONS: &str = "adăuga adaugă, căuta caută, intra intră, marca marchează, bloca blochează, \
    debloca deblochează, naviga navighează, prelua preia, relua reia, reda redă, ruga roagă, încerca încearcă, \
    reîncerca reîncearcă, verifica verifică, continua continuă, confirma confirmă, asigura asigură, \
    schimba schimbă, descărca descarcă, încărca încarcă, apăsa apasă, lăsa lasă, aștepta așteaptă, elimina elimină, \
    importa importă, exporta exportă, uita uită, oferi oferă, ajuta ajută, accepta acceptă, invita invită";
/// What the `i` of the second person does to the stem.
const STEM_ENDINGS: &str = "oașt oști, st ști, sc ști, șc ști, șt ști, pun pui, țin ții, vin vii, mân mâi, scoat scoți, t ți, d zi, \
    s și, x cși, i ii";

/// From the endings of `tu` to those that its infinitive may have, the likeliest first.
const INFINITIVE_ENDINGS: &str = "chezi ca, ghezi ga, chează ca, ghează ga, iezi ia, iază ia, ezi a, ează a, ești i, \
    ește i, miți mite, ți ta, ți te, ți ți, zi de, zi da, ții ține, pui pune, ii ie, i a, i e, i i, ă a, ă i, e e";
/// These look like a verb of `tu`.
const OTHER_WORDS: WordList = WordList("hai ieși știi sari numeri mori lași");

/// It has none if its ending is not that of a verb.
pub fn infinitive(plural: &str, dictionary: Dictionary) -> Option<String> {
    if let Some(listed) = paired(INFINITIVES, plural) {
        return Some(listed.to_owned());
    }
    let infinitive = plural
        .strip_suffix("ți")
        .filter(|own| own.chars().count() > 1 && !SINGULARS_IN_TI.contains(plural))?;
    // Models write `uități` for `uitați`, and `închiziți` for `închideți`.
    let mended = with_paired_ending("ă a, chezi ca, ezi a, zi de", infinitive);
    let mended = mended.filter(|own| {
        let is_derived = own.strip_prefix("re").is_some_and(|base| is_listed(base, dictionary));
        (is_derived || is_listed(own, dictionary)) && !is_listed(infinitive, dictionary)
    });
    mended.or_else(|| infinitive.ends_with(['a', 'e', 'i']).then(|| infinitive.to_owned()))
}

fn is_listed(infinitive: &str, dictionary: Dictionary) -> bool {
    dictionary.tags(infinitive).any(|tag| tag == Tag::Verb)
}

fn third_person(infinitive: &str, dictionary: Dictionary) -> String {
    match paired(THIRD_PERSONS, infinitive) {
        Some(listed) => listed.to_owned(),
        None if infinitive.ends_with('e') => infinitive.to_owned(),
        None => dictionary.form_or_same(infinitive, Tag::Verb, THIRD_PERSON).value,
    }
}

pub fn singular(plural: &str, dictionary: Dictionary) -> String {
    let Some(infinitive) = infinitive(plural, dictionary) else { return plural.to_owned() };
    if let Some(listed) = paired(SINGULARS, plural).or_else(|| paired(SINGULARS, &format!("{infinitive}ți")))
    {
        return listed.to_owned();
    }
    let third = third_person(&infinitive, dictionary);
    if let Some(extended) = with_paired_ending("ează ezi, iază iezi, ește ești, ăște ăști", &third) {
        return extended;
    }
    let stem = &infinitive[..infinitive.len() - 1];
    // `descarci` has the vowel of `descarcă`, but `încerci` not that of `încearcă`.
    let has_open_vowel =
        stem.contains('ă') && !third.contains("ea") && third.chars().count() == infinitive.chars().count();
    let stem = if has_open_vowel { third.trim_end_matches(['ă', 'e']) } else { stem };
    with_paired_ending(STEM_ENDINGS, stem).unwrap_or_else(|| format!("{stem}i"))
}

pub fn imperative(plural: &str, dictionary: Dictionary) -> String {
    let listed =
        paired(IMPERATIVES, plural).map(str::to_owned).or_else(|| with_paired_ending("duceți du", plural));
    let regular = || Some(third_person(&infinitive(plural, dictionary)?, dictionary));
    listed.or_else(regular).unwrap_or_else(|| plural.to_owned())
}

/// The verb in `-ți` for one of `tu`, unless the word is a noun or an adjective.
pub fn plural_of_singular(word: &str, dictionary: Dictionary) -> Option<String> {
    let is_other_word =
        !word.ends_with('i') || dictionary.tags(word).next().is_some() || OTHER_WORDS.contains(word);
    let listed = pairs(SINGULARS).find(|(_, own)| *own == word && !OTHER_WORDS.contains(word));
    let regular = || plural_with(singular, word, dictionary).filter(|_| !is_other_word);
    listed.map(|(plural, _)| plural.to_owned()).or_else(regular)
}

/// The same for a word that begins a command.
pub fn plural_of_imperative(word: &str, dictionary: Dictionary) -> Option<String> {
    let listed = pairs(IMPERATIVES).find(|(_, own)| *own == word).map(|(plural, _)| plural.to_owned());
    let corrected = pairs(THIRD_PERSONS).find(|(_, own)| *own == word).map(|(own, _)| format!("{own}ți"));
    let is_noun = dictionary.tags(word).any(|tag| tag.gender().is_some());
    listed.or(corrected).or_else(|| plural_with(imperative, word, dictionary).filter(|_| !is_noun))
}

/// The verb in `-ți` of which `conjugate` makes the word.
fn plural_with(
    conjugate: fn(&str, Dictionary) -> String,
    word: &str,
    dictionary: Dictionary,
) -> Option<String> {
    let mut infinitives = pairs(INFINITIVE_ENDINGS)
        .filter_map(|(own, other)| Some(format!("{}{other}", word.strip_suffix(own)?)));
    let is_surely_verb = word.ends_with("ează")
        || word.ends_with("ezi")
        || word.ends_with("scrie")
        || SINGULARS_IN_TI.contains(word);
    let fits =
        |own: &String| is_listed(own, dictionary) && conjugate(&format!("{own}ți"), dictionary) == word;
    let listed = infinitives.clone().find(fits);
    listed.or_else(|| infinitives.next().filter(|_| is_surely_verb)).map(|own| own + "ți")
}

/// Whether a word is a participle or one of the infinitives that `ai` makes a conditional of.
pub fn follows_auxiliary(word: &str) -> bool {
    const ENDINGS: WordList =
        WordList("at it ut ât ales pus dus clus scris mis chis șters ins uns mers rămas");
    ENDINGS.words().any(|ending| word.ends_with(ending))
        || WordList("fost fi putea dori vrea avea").contains(word)
}

/// That of a masculine plural, if the word is one.
pub fn singular_adjective(word: &str) -> Option<String> {
    with_paired_ending(
        "ați at, iți it, uți ut, enți ent, siguri sigur, scriși scris, nși ns, liberi liber, abili abil",
        word,
    )
}
