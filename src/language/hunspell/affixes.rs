//! What a dictionary's affix file says of the entries that a word may come from. Flags and conditions are the
//! checker's business, so there may be too many.

use rustc_hash::FxHashMap;

/// For what some rules add to a word, all that they take from it first.
type Changes = FxHashMap<String, Vec<String>>;

#[derive(Default)]
pub struct Affixes {
    prefixes: Changes,
    suffixes: Changes,
    /// What is read as other letters.
    converted: Vec<String>,
    /// Whether a word may come from entries in other ways, as a compound does.
    has_other_ways: bool,
}

/// A rule `PFX` or `SFX`.
pub struct Rule<'a> {
    pub is_suffix: bool,
    pub taken: &'a str,
    pub added: &'a str,
}

impl<'a> Rule<'a> {
    /// The line that opens a group of rules has only four fields, and is none.
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.split_ascii_whitespace();
        let kind = fields.next().filter(|&kind| kind == "PFX" || kind == "SFX")?;
        let (taken, added) = (fields.nth(1)?, fields.next()?);
        let opens_group = matches!(taken, "Y" | "N") && added.parse::<usize>().is_ok();
        let letters = |field: &'a str| field.split('/').next().filter(|&own| own != "0").unwrap_or_default();
        (!opens_group).then(|| Self {
            is_suffix: kind == "SFX",
            taken: letters(taken),
            added: letters(added),
        })
    }
}

impl Affixes {
    pub fn new(file: &str) -> Self {
        let mut affixes = Self::default();
        for line in file.lines() {
            if let Some(Rule { is_suffix, taken, added }) = Rule::parse(line) {
                let changes = if is_suffix { &mut affixes.suffixes } else { &mut affixes.prefixes };
                let all_taken = changes.entry(added.to_owned()).or_default();
                if all_taken.iter().all(|own| own != taken) {
                    all_taken.push(taken.to_owned());
                }
            } else if let Some(fields) = line.strip_prefix("ICONV") {
                affixes.converted.extend(fields.split_ascii_whitespace().next().map(str::to_owned));
            } else {
                affixes.has_other_ways |=
                    ["COMPOUND", "COMPLEXPREFIXES", "IGNORE"].iter().any(|name| line.starts_with(name));
            }
        }
        affixes
    }

    /// The word, and what is left of it without a prefix and up to two suffixes.
    pub fn bases(&self, word: &str) -> Vec<String> {
        let mut bases = vec![word.to_owned()];
        for (prefix, rest) in cuts(word) {
            bases.extend(taken_for(&self.prefixes, prefix).map(|taken| [taken, rest].concat()));
        }
        for _ in 0..2 {
            let shorter = bases.iter().flat_map(|base| cuts(base)).flat_map(|(rest, suffix)| {
                taken_for(&self.suffixes, suffix).map(move |taken| [rest, taken].concat())
            });
            bases.extend(Vec::from_iter(shorter));
            bases.sort_unstable();
            bases.dedup();
        }
        bases
    }

    /// Whether the word can come from no entry but those of its [`Self::bases`].
    pub fn explain(&self, word: &str) -> bool {
        !self.has_other_ways && self.converted.iter().all(|letters| !word.contains(letters))
    }
}

fn cuts(word: &str) -> impl Iterator<Item = (&str, &str)> {
    (0..=word.len()).filter_map(|at| word.split_at_checked(at))
}

fn taken_for<'c>(changes: &'c Changes, added: &str) -> impl Iterator<Item = &'c str> + use<'c> {
    changes.get(added).into_iter().flatten().map(String::as_str)
}

/// The affix file without the rules that add a hyphen. Four fifths of the Portuguese ones do, for pronouns.
pub fn without_hyphens(file: &str) -> String {
    let (mut kept, mut lines) = (String::new(), file.lines().peekable());
    while let Some(line) = lines.next() {
        let fields = Vec::from_iter(line.split_ascii_whitespace().take(3));
        let [kind @ ("PFX" | "SFX"), flag, crosses] = fields[..] else {
            kept.extend([line, "\n"]);
            continue;
        };
        let mut rules = Vec::new();
        while let Some(&own) = lines.peek() {
            match Rule::parse(own) {
                Some(rule) if !rule.added.contains('-') => rules.push(own),
                None if own.trim_ascii_start().starts_with(|c| c != '#') => break,
                _ => {}
            }
            lines.next();
        }
        if !rules.is_empty() {
            kept += &format!("{kind} {flag} {crosses} {}\n{}\n", rules.len(), rules.join("\n"));
        }
    }
    kept
}
