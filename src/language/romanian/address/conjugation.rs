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
const STEM_ENDINGS: &str = "st ști, sc ști, șc ști, șt ști, pun pui, țin ții, vin vii, mân mâi, scoat scoți, t ți, d zi, \
    s și, x cși, i ii";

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
    let mended = mended.filter(|own| is_listed(own, dictionary) && !is_listed(infinitive, dictionary));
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

fn is_second_of_pair(table: &'static str, word: &str) -> bool {
    pairs(table).any(|(_, second)| second == word)
}

/// Whether a word is a verb of `tu`, and no noun or adjective.
pub fn is_singular(word: &str, dictionary: Dictionary) -> bool {
    if is_second_of_pair(SINGULARS, word) || SINGULARS_IN_TI.contains(word) {
        return !WordList("hai ieși știi sari numeri mori lași").contains(word);
    }
    let Some(stem) = word.strip_suffix('i').filter(|_| dictionary.tags(word).next().is_none()) else {
        return false;
    };
    let unchanged = with_paired_ending("ț t, z d, ș s", stem);
    let stems = [Some(stem), unchanged.as_deref(), stem.strip_suffix("ez"), stem.strip_suffix("eșt")];
    let mut infinitives =
        stems.into_iter().flatten().flat_map(|stem| ["a", "e", "i"].map(|ending| format!("{stem}{ending}")));
    word.ends_with("ezi")
        || infinitives
            .any(|own| is_listed(&own, dictionary) && singular(&format!("{own}ți"), dictionary) == word)
}

/// Whether a word that begins a command is the imperative of `tu`.
pub fn is_imperative(word: &str, dictionary: Dictionary) -> bool {
    let is_noun = dictionary.tags(word).any(|tag| tag.gender().is_some());
    let is_in_table = [THIRD_PERSONS, IMPERATIVES].iter().any(|table| is_second_of_pair(table, word));
    let has_ending = ["ează", "ește", "fică", "scrie"].iter().any(|ending| word.ends_with(ending));
    has_ending || is_in_table || word.ends_with('e') && !is_noun && is_listed(word, dictionary)
}

/// That of a masculine plural, if the word is one.
pub fn singular_adjective(word: &str) -> Option<String> {
    with_paired_ending(
        "ați at, iți it, uți ut, siguri sigur, scriși scris, nși ns, liberi liber, abili abil",
        word,
    )
}
