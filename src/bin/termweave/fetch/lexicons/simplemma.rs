//! Simplemma's Romanian forms, each with its lemma. It names no class or gender, but the articles show both.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use anyhow::{Context, Result};
use termweave::Gender;
use termweave::language::letters::with_comma_below;
use termweave::language::lexicon::{LexiconWriter, Tag};

use super::source::Source;
use crate::fetch::package::Package;

pub(super) const SOURCE: Source = Source {
    language: "ro",
    parts: &[(
        Package::pypi(
            "simplemma",
            "2.0.0",
            "db33b15f5aed6485a748ce34d1f510ca760af2633289ab9a8493e2afa785c352",
        ),
        &["simplemma/strategies/dictionaries/data/ro.plzma"],
    )],
    credit: "Romanian forms from Simplemma by Adrien Barbaresi and Juanjo Diaz. It draws on Michal Měchura's lists,\n\
             Wiktionary, FreeLing, spaCy's lookups, UniMorph and Wikinflection.\n\
             Reduced and converted by termweave. Licences: ODbL 1.0 and CC BY-SA.",
    convert: |files, lexicon| convert(&files[0], lexicon),
};

const MAGIC: &[u8] = b"SMFC1\0";
/// In place of the number of bytes that a lemma drops from its form.
const SAME_LEMMA: u8 = 254;
const WHOLE_LEMMA: u8 = 255;

/// The forms of one lemma.
struct Forms(BTreeSet<String>);

impl Forms {
    fn ending_in(&self, ending: &str) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str).filter(move |form| form.ends_with(ending))
    }

    /// The shortest form with the first of the endings that any has, or nothing.
    fn shortest(&self, endings: &[&str]) -> &str {
        endings
            .iter()
            .find_map(|ending| self.ending_in(ending).min_by_key(|form| form.len()))
            .unwrap_or_default()
    }

    /// Each plural, from its genitive.
    fn plurals(&self) -> impl Iterator<Item = &str> {
        self.ending_in("lor")
            .filter_map(|form| form.strip_suffix("lor"))
            .filter(|form| form.ends_with(['e', 'i']))
    }

    /// The list has forms that a rule has made without the change of the stem, such as `stradilor` beside
    /// `străzilor`. They lack the plural or the genitive that belongs to them.
    fn feminine_plural(&self, lemma: &str) -> Option<&str> {
        let with_article = self.ending_in("le").filter_map(|form| form.strip_suffix("le"));
        self.plurals()
            .chain(with_article.filter(|plural| plural.ends_with(['e', 'i']) && self.0.contains(*plural)))
            .max_by_key(|&plural| {
                let has_genitive = self.0.contains(&format!("{plural}i"));
                let shared = plural.chars().zip(lemma.chars()).take_while(|(a, b)| a == b).count() as isize;
                (self.0.contains(plural), has_genitive, if has_genitive { shared } else { -shared })
            })
    }
}

fn convert(bytes: &[u8], lexicon: &mut LexiconWriter) -> Result<()> {
    let mut unpacked = Vec::new();
    lzma_rust2::XzReader::new(bytes, false).read_to_end(&mut unpacked)?;
    for (lemma, forms) in read_lemmas(&unpacked).context("its records are damaged")? {
        let has_gerund = forms.shortest(&["ând", "ind"]).len() > 4;
        if has_gerund && lemma.ends_with(['a', 'i']) {
            add_verb(&lemma, &forms, lexicon);
        } else if let Some(stem) = lemma.strip_suffix('e').filter(|_| has_gerund) {
            add_verb_in_e(&lemma, stem, &forms, lexicon);
        } else {
            add_nominal(&lemma, &forms, lexicon);
        }
    }
    Ok(())
}

/// Each record has what its form does not share with the last one, and how its lemma differs from the form.
fn read_lemmas(bytes: &[u8]) -> Option<BTreeMap<String, Forms>> {
    let number = |rest: &mut &[u8]| prost::decode_length_delimiter(rest).ok();
    let mut rest = bytes.strip_prefix(MAGIC)?;
    let (mut lemmas, mut form, mut lemma) = (BTreeMap::new(), Vec::new(), Vec::new());
    for _ in 0..number(&mut rest)? {
        form.truncate(number(&mut rest)?);
        let length = number(&mut rest)?;
        form.extend(rest.split_off(..length)?);
        let dropped = *rest.split_off_first()?;
        if dropped != SAME_LEMMA {
            let kept = if dropped == WHOLE_LEMMA { 0 } else { form.len().checked_sub(dropped.into())? };
            let length = number(&mut rest)?;
            lemma = [&form[..kept], rest.split_off(..length)?].concat();
        }
        let standard =
            |bytes| Some(String::from_iter(str::from_utf8(bytes).ok()?.chars().map(with_comma_below)));
        if let Some((lemma, form)) = standard(&lemma).zip(standard(&form))
            && lemma.starts_with(char::is_lowercase)
        {
            lemmas.entry(lemma).or_insert(Forms(BTreeSet::new())).0.insert(form);
        }
    }
    Some(lemmas)
}

fn add_verb(lemma: &str, forms: &Forms, lexicon: &mut LexiconWriter) {
    let stem = &lemma[..lemma.len() - 1];
    let conjugations =
        [["ează", "eze", "ez"], ["ază", "eze", "ez"], ["ește", "ească", "esc"], ["iește", "iască", "iesc"]];
    let suffixed = conjugations.map(|endings| endings.map(|ending| format!("{stem}{ending}")));
    match suffixed.iter().find(|parts| forms.0.contains(&parts[0])) {
        Some([present, subjunctive, first]) => lexicon.add(lemma, Tag::Verb, &[present, subjunctive, first]),
        // The vowel of the stem may change: `poartă`, `poarte`. The simple past ends in `ă` too, on the plain stem.
        None => {
            let plain = format!("{stem}ă");
            let is_short = |form: &&str| form.chars().count() <= lemma.chars().count() + 1;
            let changed = forms.ending_in("ă").filter(is_short).find(|form| *form != plain);
            let (in_a, in_e) =
                (changed.unwrap_or(&plain), forms.ending_in("e").find(is_short).unwrap_or_default());
            let is_in_e = lemma.ends_with('i') && !lemma.ends_with("eri");
            lexicon.add(lemma, Tag::Verb, &if is_in_e { [in_e, in_a, stem] } else { [in_a, in_e, stem] });
        }
    }
}

/// The pluperfect shows the participle: `trimisese` and `trimis`, `făcuse` and `făcut`.
fn add_verb_in_e(lemma: &str, stem: &str, forms: &Forms, lexicon: &mut LexiconWriter) {
    let in_s = forms.ending_in("sese").filter_map(|form| Some(form.strip_suffix("ese")?.to_owned()));
    let in_t = forms.ending_in("use").filter_map(|form| Some(format!("{}t", form.strip_suffix("se")?)));
    let participle = in_s.chain(in_t).find(|participle| forms.0.contains(participle));
    let participle = participle.as_deref().unwrap_or_else(|| forms.shortest(&["pt", "rt", "nt"]));
    let (subjunctive, first) = match stem.chars().last() {
        Some('i') | None => (lemma, format!("{stem}u")),
        Some(last) => (forms.shortest(&[&format!("{last}ă")]), stem.to_owned()),
    };
    lexicon.add(lemma, Tag::Verb, &[lemma, subjunctive, &first, participle, forms.shortest(&["ând", "ind"])]);
}

fn add_nominal(lemma: &str, forms: &Forms, lexicon: &mut LexiconWriter) {
    let mut add_noun = |gender, plural: &str, genitive: &str| {
        lexicon.add(lemma, Tag::Noun(gender), &[plural, genitive]);
        lexicon.add(plural, Tag::Plural(gender), &[]);
    };
    let is_masculine_form = !forms.shortest(&["lui"]).is_empty();
    if !is_masculine_form {
        let genitive = forms.shortest(&["ei", "ii"]);
        let plural = forms.feminine_plural(lemma);
        if lemma.ends_with(['ă', 'e', 'a']) && (!genitive.is_empty() || forms.plurals().next().is_some()) {
            // `cheii` and `presiunii` are the plural and an `i`; `chei` only looks like a genitive.
            let is_right = |regular: &String| {
                forms.0.contains(regular)
                    || genitive.is_empty() && regular.ends_with("urii") == lemma.ends_with("ură")
            };
            let regular = plural.map(|plural| format!("{plural}i")).filter(is_right);
            add_noun(Gender::Feminine, plural.unwrap_or_default(), regular.as_deref().unwrap_or(genitive));
        }
        return;
    }
    // `oameni` has the article `-i`, and `filtre`, `cabluri` and `fotolii` have `-le`.
    let with_article = |article: &str| {
        Vec::from_iter(forms.plurals().filter(|plural| forms.0.contains(&format!("{plural}{article}"))))
    };
    let masculine = with_article("i").into_iter().find(|plural| plural.ends_with('i'));
    // Of two plurals, an irregular one is in use (`capete`), and then that in `-uri`, but not after `-al`.
    let regular = format!("{}e", lemma.trim_end_matches('u'));
    let neuter = with_article("le").into_iter().max_by_key(|plural| {
        (plural.ends_with('e') && (*plural != regular || lemma.ends_with("al")), plural.ends_with("uri"))
    });
    // `operatori` is listed without its article.
    let masculine = masculine
        .or_else(|| forms.plurals().find(|plural| neuter.is_none() && *plural == format!("{lemma}i")));
    let feminine = if lemma.ends_with('e') { "" } else { forms.shortest(&["ă", "oare", "ie"]) };
    let is_adjective = !feminine.is_empty() && (!feminine.ends_with("oare") || masculine.is_some())
        || lemma.ends_with('e') && forms.0.contains(&format!("{lemma}a"));
    // Where an adjective is a noun too, its forms hide the gender. With these endings it mostly names a thing.
    let is_thing = ["ator", "ctor", "otor", "sor", "al", "iv"].iter().any(|ending| lemma.ends_with(ending));
    let mut genders = [(Gender::Masculine, masculine), (Gender::Neuter, neuter)];
    if !is_adjective || is_thing || neuter.is_some_and(|plural| plural.ends_with("uri")) {
        genders.reverse();
    }
    for (gender, plural) in genders {
        plural.into_iter().for_each(|plural| add_noun(gender, plural, ""));
    }
    if masculine.or(neuter).is_none() {
        add_noun(Gender::Neuter, "", "");
    }
    if is_adjective {
        let feminine = if feminine.is_empty() { lemma } else { feminine };
        let plural =
            with_article("le").into_iter().find(|plural| !plural.ends_with("uri")).unwrap_or_default();
        lexicon.add(lemma, Tag::Adjective, &[masculine.unwrap_or_default(), feminine, plural]);
        lexicon.add(feminine, Tag::FeminineAdjective, &[plural]);
    }
}
