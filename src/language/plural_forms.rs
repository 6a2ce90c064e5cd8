//! gettext's `Plural-Forms`: a C expression that gives the form of a number.

use std::sync::LazyLock;

use regex::Regex;

use crate::Result;
use crate::error::error;
use crate::language::plurals::{OTHER, PluralForm, Plurals};
use crate::language::tags::primary;

/// The rules that translators know. A language gets the one that parts the numbers most as CLDR does.
const USUAL: [(usize, &str); 16] = [
    (2, "(n != 1)"),
    (1, "0"),
    (2, "(n > 1)"),
    (2, "(n%10 != 1 || n%100 == 11)"),
    (3, "(n==1 ? 0 : (n==0 || (n%100 > 0 && n%100 < 20)) ? 1 : 2)"),
    (3, "(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)"),
    (3, "(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)"),
    (3, "(n==1 ? 0 : (n>=2 && n<=4) ? 1 : 2)"),
    (3, "(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2)"),
    (3, "(n%10==0 || (n%100>=11 && n%100<=19) ? 0 : n%10==1 ? 1 : 2)"),
    (3, "(n==1 ? 0 : n==2 ? 1 : 2)"),
    (4, "(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3)"),
    (5, "(n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4)"),
    (5, "(n==1 ? 0 : n==2 ? 1 : n==0 || (n%100>=3 && n%100<=10) ? 2 : n%100>=11 && n%100<=19 ? 3 : 4)"),
    (6, "(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5)"),
    (6, "(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5)"),
];
const MAX_FORMS: usize = 16;
/// This also bounds how deep the evaluation goes.
const MAX_TOKENS: usize = 256;

/// A word between a number and its noun, and the category of the numbers that take it.
#[derive(Clone, Copy)]
pub struct NumeralLink {
    pub word: &'static str,
    pub category: &'static str,
}

/// That of a language whose plurals differ in nothing else: `19 zile`, but `20 de zile`.
pub fn numeral_link(tag: &str) -> Option<NumeralLink> {
    (primary(tag) == "ro").then_some(NumeralLink { word: "de", category: OTHER })
}

pub fn rule_for(plurals: &Plurals) -> String {
    let wanted =
        Vec::from_iter(plurals.categories().into_iter().map(|category| plurals.form(category).numbers));
    let rules = USUAL.map(|(count, expression)| format!("nplurals={count}; plural={expression};"));
    let misfit = |rule: &String| {
        let forms = forms_of(rule).unwrap_or_default();
        let best = |numbers: &Vec<u32>| {
            let apart = |own: &PluralForm| {
                own.numbers.len() + numbers.len()
                    - 2 * own.numbers.iter().filter(|n| numbers.contains(n)).count()
            };
            forms.iter().map(apart).min()
        };
        wanted.iter().filter(|numbers| !numbers.is_empty()).filter_map(best).sum::<usize>()
    };
    rules.into_iter().min_by_key(misfit).unwrap_or_default()
}

/// The numbers of each form.
pub fn forms_of(rule: &str) -> Result<Vec<PluralForm>> {
    static RULE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"nplurals\s*=\s*([0-9]+)\s*;\s*plural\s*=([^;]+)").expect("it is valid")
    });
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[0-9]+|[<>=!]=|&&|\|\||\S").expect("it is valid"));
    let read = || {
        let parts = RULE.captures(rule)?;
        let count = parts[1].parse().ok().filter(|count| (1..=MAX_FORMS).contains(count))?;
        let tokens = Vec::from_iter(TOKEN.find_iter(&parts[2]).map(|token| token.as_str()));
        let form = |n: u32| {
            let mut rest = tokens.get(..).filter(|tokens| tokens.len() <= MAX_TOKENS)?;
            evaluate(&mut rest, n.into(), 0).filter(|_| rest.is_empty())
        };
        form(0)?;
        Some((0..count).map(|nth| PluralForm::of(|n| form(n) == Some(nth as u64))).collect())
    };
    read().ok_or_else(|| error!(InvalidData, "`{rule:.200}` is not a rule for Plural-Forms"))
}

/// Reads operators that bind at least as tightly as those of `level`.
fn evaluate(tokens: &mut &[&str], n: u64, level: usize) -> Option<u64> {
    const LEVELS: [&[&str]; 7] =
        [&["?"], &["||"], &["&&"], &["==", "!="], &["<", ">", "<=", ">="], &["+", "-"], &["*", "/", "%"]];
    let expect = |tokens: &mut &[&str], wanted: &str| (*tokens.split_off_first()? == wanted).then_some(());
    let mut value = match *tokens.split_off_first()? {
        "n" => n,
        "!" => (evaluate(tokens, n, LEVELS.len())? == 0).into(),
        "(" => evaluate(tokens, n, 0).filter(|_| expect(tokens, ")").is_some())?,
        number => number.parse().ok()?,
    };
    while let Some(own) =
        (level..LEVELS.len()).find(|&own| tokens.first().is_some_and(|next| LEVELS[own].contains(next)))
    {
        let operator = *tokens.split_off_first()?;
        let right = evaluate(tokens, n, if operator == "?" { 0 } else { own + 1 })?;
        value = match operator {
            "?" => {
                expect(tokens, ":")?;
                let otherwise = evaluate(tokens, n, 0)?;
                if value != 0 { right } else { otherwise }
            }
            "||" => (value != 0 || right != 0).into(),
            "&&" => (value != 0 && right != 0).into(),
            "==" => (value == right).into(),
            "!=" => (value != right).into(),
            "<" => (value < right).into(),
            ">" => (value > right).into(),
            "<=" => (value <= right).into(),
            ">=" => (value >= right).into(),
            "+" => value.wrapping_add(right),
            "-" => value.wrapping_sub(right),
            "*" => value.wrapping_mul(right),
            "/" => value.checked_div(right).unwrap_or(0),
            _ => value.checked_rem(right).unwrap_or(0),
        };
    }
    Some(value)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_language_gets_a_rule_that_agrees_with_cldr() {
        for tag in "ar cs cy de es fr ga he hr is ja lt lv mt pl pt pt-PT ro ru sl tr uk".split(' ') {
            let plurals = Plurals::cardinal(tag);
            let wanted = plurals.categories().into_iter().map(|category| plurals.form(category).numbers);
            let forms = forms_of(&rule_for(&plurals)).unwrap().into_iter().map(|form| form.numbers);
            let wanted = BTreeSet::from_iter(wanted.filter(|numbers| !numbers.is_empty()));
            assert!(BTreeSet::from_iter(forms) == wanted, "{tag}");
        }
    }

    #[test]
    fn a_broken_rule_is_an_error() {
        for rule in
            ["nplurals=2; plural=(n != 1;", "nplurals=0; plural=0;", "nplurals=2; plural=n n;", "plural=0"]
        {
            assert!(forms_of(rule).is_err(), "{rule}");
        }
        assert!(forms_of(&format!("nplurals=1; plural={}0;", "!".repeat(100_000))).is_err());
    }
}
