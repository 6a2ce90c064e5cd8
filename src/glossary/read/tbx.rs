//! Reads TBX v2 (`tig` and `ntig`), v3 (DCA and DCT) and TBX-Min, and MultiTerm's XML, which has the same levels under other names.

use std::collections::BTreeSet;

use super::entry::{Entry, Status, clean, squash};
use super::features::Feature;
use super::loader::Loader;
use crate::Result;
use crate::error::{ensure, error};
use crate::language::grammar::Grammar;
use crate::language::pair::LanguagePair;
use crate::text::xml::{Document, Tag};

const CONCEPTS: [&str; 4] = ["termEntry", "conceptEntry", "entry", "conceptGrp"];

/// Whether the text is XML, and not a table whose first term happens to start with `<`.
pub(super) fn is_xml(text: &str) -> bool {
    let openings = ["<?", "<!", "<martif", "<tbx", "<TBX", "<tmx", "<xliff", "<html", "<mtf"];
    openings.iter().any(|opening| text.trim_start().starts_with(opening))
}

pub(super) fn read(text: &str, loader: &mut Loader) -> Result<()> {
    // Which regions serve depends on all that the file has, so a first pass lists its languages.
    let mut present = BTreeSet::new();
    for_each_concept(text, |concept| {
        present.extend(concept.languages);
        Ok(())
    })?;
    if present.is_empty() {
        return Ok(());
    }
    let languages = LanguagePair::choose(&present, loader.options.languages(), "terms")?;
    for_each_concept(text, |concept| {
        let terms_in = |tags: &BTreeSet<String>| {
            let chosen: Vec<bool> = concept.languages.iter().map(|tag| tags.contains(tag)).collect();
            Vec::from_iter(concept.terms.iter().filter(|term| chosen[term.language]))
        };
        let (sources, targets) = (terms_in(&languages.source), terms_in(&languages.target));
        // Termbases often give the part of speech only for the concept, or for its term in one language.
        let of_source = sources.iter().flat_map(|term| &term.features);
        let shared =
            concept.features.iter().chain(of_source).filter(|(feature, _)| *feature == Feature::PartOfSpeech);
        let targets = targets.iter().map(|term| {
            let mut grammar = Grammar::default();
            for (feature, value) in shared.clone().chain(&term.features) {
                if let Err(cause) = feature.read(value, &term.text, &mut grammar) {
                    loader.note(concept.line, format_args!("{cause}"));
                }
            }
            (clean(&term.text), term.status, grammar)
        });
        let mut entry = Entry {
            sources: sources.iter().map(|term| (clean(&term.text), term.status)).collect(),
            targets: targets.collect(),
            id: concept.id,
            verbatim: concept.flags.contains("read-only"),
            ..Entry::default()
        };
        if concept.flags.contains("forbidden") {
            entry.targets.iter_mut().for_each(|(_, status, _)| *status = Status::Deprecated);
        }
        loader.add_entry(entry, concept.line)
    })
}

#[derive(Default)]
struct Concept {
    line: usize,
    id: Option<String>,
    /// Weblate's flags.
    flags: String,
    languages: Vec<String>,
    terms: Vec<ConceptTerm>,
    /// The grammar that stands outside its terms' groups.
    features: Vec<(Feature, String)>,
}

struct ConceptTerm {
    /// An index into the concept's languages.
    language: usize,
    text: String,
    status: Status,
    features: Vec<(Feature, String)>,
}

/// The notes in a group, which hold for all of its terms.
#[derive(Default)]
struct TermGroup {
    status: Status,
    features: Vec<(Feature, String)>,
}

fn for_each_concept(text: &str, mut visit: impl FnMut(Concept) -> Result<()>) -> Result<()> {
    let mut document = Document::of_text(text);
    document.with_line(read_root)?;
    while let Some(concept) = document.with_line(next_concept)? {
        visit(concept)?;
    }
    document.with_line(Document::end)
}

fn read_root(document: &mut Document) -> Result<()> {
    let root = document.root()?;
    let is_tbx = ["martif", "tbx", "TBX", "mtf"].contains(&root.name());
    ensure!(
        is_tbx,
        InvalidData,
        "the root element is <{:.40}>, so this is not TBX or MultiTerm's XML",
        root.name()
    );
    Ok(())
}

fn next_concept(document: &mut Document) -> Result<Option<Concept>> {
    let Some(tag) = document.find(&CONCEPTS)? else { return Ok(None) };
    let flags = tag.attribute("weblate-flags")?.unwrap_or_default();
    let mut concept =
        Concept { line: document.line(), id: tag.attribute("id")?, flags, ..Concept::default() };
    concept.read(document, None, None)?;
    Ok(Some(concept))
}

impl Concept {
    /// Reads the open element to its end. It may lie in one of the concept's languages, and there in a group.
    fn read(
        &mut self,
        document: &mut Document,
        language: Option<usize>,
        mut group: Option<&mut TermGroup>,
    ) -> Result<()> {
        while let Some(tag) = document.child()? {
            let name = tag.name();
            ensure!(!CONCEPTS.contains(&name), InvalidData, "an entry starts inside another");
            if let Some(feature) = feature_in(&tag)? {
                let features = group.as_mut().map_or(&mut self.features, |group| &mut group.features);
                features.push((feature, document.text()?));
                continue;
            }
            match (name, language, group.as_deref_mut()) {
                ("langSet" | "langSec" | "langGroup", ..) => {
                    let language = tag.attribute("lang")?;
                    self.languages
                        .push(language.ok_or_else(|| error!(InvalidData, "<{name}> has no xml:lang"))?);
                    self.read(document, Some(self.languages.len() - 1), None)?;
                }
                ("languageGrp", ..) => {
                    self.languages.push(String::new());
                    self.read(document, Some(self.languages.len() - 1), None)?;
                }
                ("language", Some(language), None) => {
                    let code = tag.attribute("lang")?.filter(|code| !code.is_empty());
                    self.languages[language] = code.or(tag.attribute("type")?).unwrap_or_default();
                    document.skip()?;
                }
                ("concept", None, _) => self.id = Some(document.text()?.trim().to_owned()),
                ("tig" | "ntig" | "termSec" | "termGroup" | "termGrp", Some(_), None) => {
                    self.read_group(document, language)?
                }
                ("term", Some(language), _) => {
                    let (status, features) = Default::default();
                    self.terms.push(ConceptTerm { language, text: document.text()?, status, features });
                }
                (_, _, Some(group)) if holds_status(&tag)? => {
                    let status = Status::parse(&document.text()?);
                    if status != Status::Admitted && group.status != Status::Deprecated {
                        group.status = status;
                    }
                }
                (_, _, group) => self.read(document, language, group)?,
            }
        }
        Ok(())
    }

    fn read_group(&mut self, document: &mut Document, language: Option<usize>) -> Result<()> {
        let (first, mut group) = (self.terms.len(), TermGroup::default());
        self.read(document, language, Some(&mut group))?;
        for term in &mut self.terms[first..] {
            (term.status, term.features) = (group.status, group.features.clone());
        }
        Ok(())
    }
}

/// The grammar that a note names by its type, or an element by its own name.
fn feature_in(tag: &Tag) -> Result<Option<Feature>> {
    Ok(match tag.name() {
        "termNote" | "descrip" => tag.attribute("type")?.and_then(|kind| Feature::named(&kind)),
        "partOfSpeech" | "grammaticalGender" | "grammaticalNumber" => Feature::named(tag.name()),
        _ => None,
    })
}

fn holds_status(tag: &Tag) -> Result<bool> {
    Ok(match tag.name() {
        "termNote" | "admin" | "descrip" => tag.attribute("type")?.is_some_and(|kind| names_status(&kind)),
        name => names_status(name),
    })
}

fn names_status(name: &str) -> bool {
    let names = ["administrativestatus", "normativeauthorization", "termstatus", "usagestatus", "status"];
    names.contains(&&*squash(name))
}
