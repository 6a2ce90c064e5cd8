//! A site derives a heading's id from its text. One that its page links to keeps that id in an anchor.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::run::Run;
use crate::Markup;
use crate::formats::says::prose;
use crate::text::syntax::templates::EMOJI;

/// What the ids have in common that GitHub, MkDocs, Hugo and Jekyll derive from one text.
fn loosely(id: &str) -> String {
    id.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn derived_id(marked: &str) -> String {
    loosely(&EMOJI.replace_all(&prose(marked, Markup::Html), ""))
}

/// Where a link leads to a place in a page of the same site.
pub struct Fragment<'t> {
    pub span: Range<usize>,
    pub id: &'t str,
    /// If not, it names a file, which may be this one all the same.
    pub is_in_page: bool,
}

/// Those that no element of the page has as its id in so many words.
pub fn fragments(text: &str) -> Vec<Fragment<'_>> {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:\]\(\s*<?|\]:\s+<?|\shref=["'])([\w./-]*)#([\w-]+)(?:[\s>)"']|\z)"#)
            .expect("it is valid")
    });
    static ID: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:\s(?:id|name)=["']?|\{(?:[^{}\n#]*[\s:])?#|\{/\*\s*)([\w-]+)"#).expect("it is valid")
    });
    let stated = FxHashSet::from_iter(ID.captures_iter(text).map(|found| found.extract::<1>().1[0]));
    let fragments = LINK.captures_iter(text).filter_map(|found| {
        let id = found.get(2)?;
        Some(Fragment { span: id.start() - 1..id.end(), id: id.as_str(), is_in_page: found[1].is_empty() })
    });
    fragments.filter(|own| !stated.contains(own.id)).collect()
}

/// For each heading, the ids by which links find it. The second with one text has `-1` after its id.
pub fn linked_ids<'t, 'r>(
    fragments: &[Fragment<'t>],
    headings: impl Iterator<Item = &'r Run>,
) -> Vec<Vec<&'t str>> {
    let (mut linked, mut counts) =
        (FxHashMap::<String, Vec<&str>>::default(), FxHashMap::<String, usize>::default());
    for Fragment { id, .. } in fragments {
        let spellings = linked.entry(loosely(id)).or_default();
        spellings.extend((!spellings.contains(id)).then_some(id));
    }
    let of_heading = |heading: &Run| {
        let id = derived_id(&heading.marked);
        let count = counts.entry(id.clone()).and_modify(|count| *count += 1).or_default();
        linked.remove(&if *count == 0 { id } else { format!("{id}{count}") }).unwrap_or_default()
    };
    headings.map(of_heading).collect()
}
