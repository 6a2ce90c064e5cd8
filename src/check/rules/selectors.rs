//! Whether the branches of a message's translation suit its source and its language.

use crate::WarningCode;
use crate::check::Finding;
use crate::check::rule::Rule;
use crate::language::plurals::{OTHER, Plurals};
use crate::text::branches::{Kind, Message, Selector, Style};

pub struct Selectors;

impl Rule for Selectors {
    /// A translation may drop a selector that its language does not need, or add one on an argument.
    fn check_branches(&self, source: &Message, target: &Message, language: &str) -> Vec<Finding> {
        let (known, mut findings) = (source.selectors(), Vec::new());
        let mismatch = |message| Finding::new(WarningCode::PlaceholderMismatch, message);
        for selector in target.selectors() {
            let name = selector.name;
            let own = Vec::from_iter(known.iter().filter(|own| own.name == name));
            // MediaWiki hands a message the gender of a user whom its text does not name.
            let is_hidden = target.style == Style::MediaWiki && !selector.kind.counts();
            if own.is_empty() && !source.has_argument(name) && !is_hidden {
                findings.push(mismatch(format!("the source has no argument `{name}`")));
            }
            if target.style != Style::Icu {
                findings.extend(lacking_form(source, selector, language));
                continue;
            }
            // ICU insists on `other`, but Angular does not.
            if !has_branch(selector, OTHER) && own.iter().any(|own| has_branch(own, OTHER)) {
                findings.push(mismatch(format!("`{name}` lacks the branch `other`")));
                continue;
            }
            for key in selector.keys_in(language) {
                if !has_branch(selector, key) && selector.form(key, language).sample().is_some() {
                    let message = format!("the plural on `{name}` lacks the form `{key}`");
                    findings.push(Finding::new(WarningCode::PluralMissing, message));
                }
            }
            for key in selector.keys().filter(|_| selector.kind == Kind::Select && !own.is_empty()) {
                if !own.iter().any(|own| has_branch(own, key)) {
                    findings.push(mismatch(format!("the source's `{name}` has no branch `{key}`")));
                }
            }
        }
        findings
    }
}

/// In MediaWiki the last form serves for those that are left out, and it is often the only one that is needed.
fn lacking_form(source: &Message, selector: &Selector, language: &str) -> Option<Finding> {
    let needed = match (source.style, selector.kind) {
        (Style::Bars(Kind::Positional), _) => selector.keys_in(language).len(),
        (Style::Bars(_), _) => Plurals::cardinal(language).everyday_categories().len().min(2),
        _ => 0,
    };
    let found = selector.keys().count();
    let message = format!("the plural needs {needed} forms between bars, and has {found}");
    (found < needed).then(|| Finding::new(WarningCode::PluralMissing, message))
}

fn has_branch(selector: &Selector, key: &str) -> bool {
    selector.keys().any(|own| own == key)
}
