//! One pattern for the many files of a folder, so that a new file needs no new table.

use std::collections::{BTreeMap, BTreeSet};

use termweave::FileFormat;

use super::layout::Layout;
use crate::files::names::{LANGUAGE, mentions};
use crate::project::pattern::Pattern;

/// A pattern takes the place of some layouts if their sources are at least half of the files that it meets. The
/// others leave `unplaced`.
pub fn gathered(layouts: Vec<Layout>, unplaced: &mut BTreeSet<String>) -> Vec<Layout> {
    let (mut kept, mut alike) = (Vec::new(), BTreeMap::<_, Vec<Layout>>::new());
    for layout in layouts {
        match patterns(&layout) {
            Some(patterns) => alike.entry(patterns).or_default().push(layout),
            None => kept.push(layout),
        }
    }
    for ((source, target), layouts) in alike {
        let pattern = source.parse::<Pattern>().ok();
        let others = BTreeSet::from_iter(
            unplaced.iter().filter(|path| pattern.iter().any(|own| own.matches(path))).cloned(),
        );
        let is_folder_of_pages = layouts[0].format == FileFormat::Markdown && !mentions(&source).is_empty();
        let are_many = layouts.len() > 1 || is_folder_of_pages;
        // From the repository's top it would meet every tool's files.
        let is_worth_it = are_many && others.len() <= layouts.len() && !source.starts_with("**");
        let is_taken =
            |layout: &Layout| layout.source.iter().any(|path| pattern.iter().any(|own| own.matches(path)));
        if !is_worth_it || pattern.is_none() || kept.iter().any(is_taken) {
            kept.extend(layouts);
            continue;
        }
        unplaced.retain(|path| !others.contains(path));
        let languages = layouts.iter().flat_map(|layout| layout.languages.iter().cloned()).collect();
        kept.push(Layout { source: Some(source), target, format: layouts[0].format, languages });
    }
    kept.sort_by(|a, b| a.target.cmp(&b.target));
    kept
}

/// Those of the source and the target, with wildcards for what the two have in common beside the language.
fn patterns(Layout { source, target, format, .. }: &Layout) -> Option<(String, String)> {
    // Most of Android's resources are no texts.
    let source = source.as_deref().filter(|_| *format != FileFormat::Android)?;
    let (before, after) = target.split_once(LANGUAGE)?;
    let extension = source.rsplit_once('.')?.1;
    match after.split_once('/') {
        Some((rest_of_folder, within)) => {
            let folder = source.strip_suffix(within)?;
            Some((
                format!("{folder}**/*.{extension}"),
                format!("{before}{LANGUAGE}{rest_of_folder}/**/*.{extension}"),
            ))
        }
        None => {
            let (folder, name) = before.split_at(before.rfind('/').map_or(0, |slash| slash + 1));
            let stem = name.strip_suffix(['.', '_', '-'])?;
            let rest = source.strip_prefix(folder)?.strip_prefix(stem)?;
            Some((format!("{folder}*{rest}"), format!("{folder}*{}{LANGUAGE}{after}", &name[stem.len()..])))
        }
    }
}
