//! Finds a repository's sources and their translations by their names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use termweave::FileFormat;
use termweave::language::tags::{may_be, same_tag};

use crate::files::inputs::is_template;
use crate::files::names::{self, LANGUAGE, Mention};
use crate::files::stored::has_all_languages;

/// So many codes in one place are languages, even if none of them is a common one.
const LEAST_UNSURE: usize = 3;
/// The parts of the longest path from a catalogue's or a template's folder to the file: `de/LC_MESSAGES/shop.po`.
const TEMPLATE_REACH: usize = 3;

/// A source, and where its translations are or would be.
pub struct Layout {
    pub source: Option<String>,
    pub target: String,
    pub format: FileFormat,
    /// The languages that it has been translated into.
    pub languages: BTreeSet<String>,
}

/// The localization files of a repository, by their paths.
pub struct Repository<'a> {
    pub files: &'a BTreeMap<String, FileFormat>,
    pub from: &'a str,
}

/// Files whose paths differ only in a language.
type Family<'a> = Vec<(&'a str, Mention)>;

impl Repository<'_> {
    /// With them, the files that they account for.
    pub fn layouts(&self) -> (Vec<Layout>, BTreeSet<String>) {
        let mut families = BTreeMap::<String, Family>::new();
        for path in self.files.keys() {
            for own in names::mentions(path) {
                families.entry(own.replaced(path, LANGUAGE)).or_default().push((path, own));
            }
        }
        // A path may seem to name two languages, and then belongs with the larger family.
        let mut families = Vec::from_iter(families);
        families.sort_by_key(|(_, family)| std::cmp::Reverse(family.len()));
        let (mut layouts, mut placed) = (Vec::new(), BTreeSet::new());
        for (target, mut family) in families {
            family.retain(|(path, _)| !placed.contains(*path));
            if let Some(layout) = self.of_family(target, &family) {
                placed.extend(family.iter().map(|(path, _)| (*path).to_owned()).chain(layout.source.clone()));
                layouts.push(layout);
            }
        }
        self.add_untranslated(&mut layouts, &mut placed);
        layouts.sort_by(|a, b| a.target.cmp(&b.target));
        (layouts, placed)
    }

    /// Where others of its format are translated, a file without translations is likely meant to have none.
    fn add_untranslated(&self, layouts: &mut Vec<Layout>, placed: &mut BTreeSet<String>) {
        let translated = layouts.iter().filter(|own| !own.languages.is_empty());
        let translated = BTreeSet::from_iter(translated.map(|own| own.format));
        for (path, &format) in self.files.iter().filter(|(_, format)| !translated.contains(format)) {
            let Some(target) = habitual_target(path, format) else { continue };
            if layouts.iter().all(|own| own.target != target) && placed.insert(path.clone()) {
                let (source, languages) = (Some(path.clone()), BTreeSet::new());
                layouts.push(Layout { source, target, format, languages });
            }
        }
    }

    fn of_family(&self, target: String, family: &Family) -> Option<Layout> {
        let sure = family.iter().find(|(_, own)| own.is_sure);
        let (member, mention) = sure.or(family.first().filter(|_| family.len() >= LEAST_UNSURE))?;
        let (format, source) = (self.files[*member], self.source(family, member, mention));
        let tags = family.iter().map(|(_, own)| own.tag.clone());
        let languages = BTreeSet::from_iter(tags.filter(|tag| !may_be(tag, self.from)));
        let target = target.strip_suffix(".pot").map_or(target.clone(), |stem| format!("{stem}.po"));
        let has_sources = source.is_some() || format.is_bilingual() && !languages.is_empty();
        has_sources.then_some(Layout { source, target, format, languages })
    }

    /// That of a family, of which `member` names a language at `mention`.
    fn source(&self, family: &Family, member: &str, mention: &Mention) -> Option<String> {
        let (format, from) = (self.files[member], self.from);
        let plain = mention.removed(member).filter(|path| self.files.get(path) == Some(&format));
        let named = member_in(family, |tag| same_tag(tag, from));
        let american = member_in(family, |tag| same_tag(tag, &format!("{from}-US")));
        let regional = american.clone().or(member_in(family, |tag| may_be(tag, from)));
        match format {
            FileFormat::Po => self.template(member).or(named),
            // `values-en` has only what differs from `values`.
            FileFormat::Android | FileFormat::Properties | FileFormat::Resx => plain.or(named).or(regional),
            FileFormat::Markdown => {
                named.or(plain).or(regional).or_else(|| self.above(&mention.removed(member)?))
            }
            // A bilingual `en_GB` is a translation like any other.
            _ if format.is_bilingual() => named.or(plain).or(american),
            _ => named.or(plain).or(regional),
        }
    }

    /// The template of a catalogue: the nearest with its name, or else the only one where its languages are.
    fn template(&self, catalogue: &str) -> Option<String> {
        let path = Path::new(catalogue);
        let mut folders = path.ancestors().skip(1).take(TEMPLATE_REACH + 1);
        let namesake = folders.find_map(|folder| {
            only(self.templates_near(folder).filter(|own| Path::new(own).file_stem() == path.file_stem()))
        });
        let language = names::mentions(catalogue).into_iter().next()?;
        let (before, after) = catalogue.split_at(language.span.start);
        let has_siblings =
            || self.files.keys().filter(|own| Path::new(own).parent() == path.parent()).count() > 1;
        let is_one_of_several_domains = after.contains('/') && has_siblings();
        let folder = Path::new(before.rsplit_once('/').map_or("", |(folder, _)| folder));
        namesake.or_else(|| only(self.templates_near(folder)).filter(|_| !is_one_of_several_domains)).cloned()
    }

    fn templates_near(&self, folder: &Path) -> impl Iterator<Item = &String> {
        let is_near = move |path: &Path| {
            path.strip_prefix(folder).is_ok_and(|rest| rest.iter().count() <= TEMPLATE_REACH)
        };
        self.files.keys().filter(move |path| is_template(Path::new(path)) && is_near(Path::new(path)))
    }

    /// The nearest file of this name in a folder above: `README.md` for `docs/README.md`.
    fn above(&self, path: &str) -> Option<String> {
        let (folder, name) = path.rsplit_once('/')?;
        let mut paths =
            Path::new(folder).ancestors().skip(1).map(|folder| names::slashed(&folder.join(name)));
        paths.find(|path| self.files.contains_key(path))
    }
}

fn member_in(family: &Family, is_language: impl Fn(&str) -> bool) -> Option<String> {
    family.iter().find(|(_, own)| is_language(&own.tag)).map(|(path, _)| (*path).to_owned())
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Where a platform looks for the translations of a source that has no language in its name.
fn habitual_target(path: &str, format: FileFormat) -> Option<String> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, extension) = name.rsplit_once('.')?;
    let renamed = |old: &str, new: &str| {
        let outer = folder.strip_suffix(old).filter(|outer| outer.is_empty() || outer.ends_with('/'))?;
        Some(format!("{outer}{new}{name}"))
    };
    if names::mentions(name).iter().any(|own| own.is_sure) {
        return None;
    }
    match extension {
        _ if has_all_languages(Path::new(path)) => Some(path.to_owned()),
        _ if format == FileFormat::Android && ["strings", "plurals"].contains(&stem) => {
            renamed("values/", "values-{lang}/")
        }
        "strings" | "stringsdict" => renamed("Base.lproj/", "{lang}.lproj/"),
        "pot" if folder.ends_with("locale/") || folder.ends_with("locales/") => {
            Some(format!("{folder}{LANGUAGE}/LC_MESSAGES/{stem}.po"))
        }
        "pot" if folder.ends_with("po/") => Some(format!("{folder}{LANGUAGE}.po")),
        // Any other is likelier to be on its way to or from a translator.
        "xlf" | "xliff" if stem == "messages" => Some(format!("{folder}{stem}.{LANGUAGE}.{extension}")),
        "pot" | "resx" => Some(format!("{folder}{stem}.{LANGUAGE}.{}", extension.replace("pot", "po"))),
        "properties" if stem.to_lowercase().ends_with("messages") => {
            Some(format!("{folder}{stem}_{LANGUAGE}.{extension}"))
        }
        "ts" => Some(format!("{folder}{stem}_{LANGUAGE}.{extension}")),
        _ => None,
    }
}
