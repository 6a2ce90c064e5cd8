//! Finds a repository's sources and their translations by their names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use termweave::FileFormat;
use termweave::language::tags::{may_be, same_tag};

use crate::files::inputs::is_template;
use crate::files::names::{self, LANGUAGE, Mention};
use crate::files::stored::has_all_languages;

/// A source, and where its translations are or would be.
#[derive(Clone)]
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
        // Where others of its format are translated, a file without translations is likely meant to have none.
        let translated =
            BTreeSet::from_iter(layouts.iter().filter(|own| !own.languages.is_empty()).map(|own| own.format));
        for (path, &format) in self.files.iter().filter(|(_, format)| !translated.contains(format)) {
            let is_free = |target: &String| layouts.iter().all(|own| own.target != *target);
            if let Some(target) =
                habitual_target(path, format).filter(is_free).filter(|_| placed.insert(path.clone()))
            {
                layouts.push(Layout {
                    source: Some(path.clone()),
                    target,
                    format,
                    languages: BTreeSet::new(),
                });
            }
        }
        layouts.sort_by(|a, b| a.target.cmp(&b.target));
        (layouts, placed)
    }

    fn of_family(&self, target: String, family: &Family) -> Option<Layout> {
        let (first, mention) =
            family.iter().find(|(_, own)| own.is_sure).or(family.first().filter(|_| family.len() > 2))?;
        let format = self.files[*first];
        let is_plain = |path: &String| self.files.get(path) == Some(&format);
        let named = |fits: &dyn Fn(&str) -> bool| {
            family.iter().find(|(_, own)| fits(&own.tag)).map(|(path, _)| (*path).to_owned())
        };
        let plain = mention.removed(first).filter(is_plain);
        let source = match format {
            FileFormat::Po => self.template(first).or_else(|| named(&|tag| same_tag(tag, self.from))),
            // `values-en` only has what differs from `values`.
            FileFormat::Android | FileFormat::Properties | FileFormat::Resx if plain.is_some() => plain,
            _ => named(&|tag| same_tag(tag, self.from))
                .or(plain)
                .or_else(|| named(&|tag| same_tag(tag, &format!("{}-US", self.from))))
                .or_else(|| named(&|tag| may_be(tag, self.from)).filter(|_| !format.is_bilingual()))
                .or_else(|| self.above(&mention.removed(first)?).filter(|_| format == FileFormat::Markdown)),
        };
        let languages = BTreeSet::from_iter(
            family.iter().map(|(_, own)| own.tag.clone()).filter(|tag| !may_be(tag, self.from)),
        );
        let target = if is_template(Path::new(&target)) { target.replace(".pot", ".po") } else { target };
        (source.is_some() || format.is_bilingual() && !languages.is_empty()).then_some(Layout {
            source,
            target,
            format,
            languages,
        })
    }

    /// The template of a catalogue: the nearest with its name, or else the only one beside it.
    fn template(&self, catalogue: &str) -> Option<String> {
        let stem = Path::new(catalogue).file_stem();
        let templates = Vec::from_iter(self.files.keys().filter(|path| is_template(Path::new(path))));
        let (most_levels_up, is_named_for_language) =
            (4, names::mentions(catalogue.rsplit('/').next()?).len() == 1);
        Path::new(catalogue).ancestors().skip(1).take(most_levels_up).enumerate().find_map(
            |(level, folder)| {
                let near = |path: &&&String| {
                    Path::new(path).strip_prefix(folder).is_ok_and(|rest| rest.iter().count() <= 3)
                };
                let near = Vec::from_iter(templates.iter().filter(near));
                let with_name =
                    Vec::from_iter(near.iter().filter(|path| Path::new(path).file_stem() == stem));
                // `de/LC_MESSAGES/base.po` has its template two folders up.
                let is_beside = level <= if is_named_for_language { 0 } else { 2 };
                match (&with_name[..], &near[..]) {
                    ([only], _) => Some((***only).clone()),
                    ([], [only])
                        if is_beside && (is_named_for_language || self.is_only_catalogue(catalogue)) =>
                    {
                        Some((**only).clone())
                    }
                    _ => None,
                }
            },
        )
    }

    fn is_only_catalogue(&self, catalogue: &str) -> bool {
        let folder = Path::new(catalogue).parent();
        self.files.keys().filter(|path| Path::new(path).parent() == folder).count() == 1
    }

    /// The nearest file of this name in a folder above: `README.md` for `docs/README.md`.
    fn above(&self, path: &str) -> Option<String> {
        let (folder, name) = path.rsplit_once('/')?;
        let mut paths =
            Path::new(folder).ancestors().skip(1).map(|folder| names::slashed(&folder.join(name)));
        paths.find(|path| self.files.contains_key(path))
    }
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
