//! printf's directives, with those of its relatives in Python, Java, Ruby, Go and Objective-C.

use super::code::{Kind, Order};
use super::notation::{Cursor, Notation, Token, pattern};
use crate::text::words::joins_latin;

/// In a text that may be prose, where `50% off` has none.
pub(super) static LOOSE: Notation = Notation::of_arguments(b"%", loose);
/// In a format string, where every `%` begins a directive. A stray one is a code too.
pub(super) static STRICT: Notation = Notation::of_arguments(b"%", |at| Some(strict(at, true)));
/// The same where arguments have no numbers.
pub(super) static PYTHON: Notation = Notation::of_arguments(b"%", |at| Some(strict(at, false)));

/// `%s`, `%1$d`, `%-5.2f`, `%lld`, `%(file name)s`, `%,d`, `%1$tY`, `%@` or `%1$#@files@`.
struct Directive<'t> {
    length: usize,
    /// What names its argument, such as `1$` or `(file name)`.
    position: Option<&'t str>,
    /// With the width and the precision.
    flags: &'t str,
    /// With its length, as in `lld`.
    conversion: &'t str,
}

impl<'t> Directive<'t> {
    fn at_start(text: &'t str) -> Option<Self> {
        let parts = pattern!(
            r"(?x) %
            (?<position> [0-9]+\$ | \([^()%\n]+\) | <[a-z][[:word:]]*> | \[[0-9]+\] )?
            (?: (?<variable> \#@[[:word:]]+@ | arg(?-u:\b) )    # Apple's plurals
              | (?<flags> [-+\#'0,\x20]* I?? (?: \*(?:[0-9]+\$)? | [0-9]* ) (?: \.(?: \*(?:[0-9]+\$)? | [0-9]* ) )? )
                (?<conversion> <PRI[[:word:]]+> | (?: hh | ll | I64 | I32 | I?[hlLzZjq] | I ) [diuoxXeEfFgGcsn]
                  | [tT][A-Za-z] | [A-KM-Za-z@] ) )"
        )
        .captures(text)?;
        let part = |name| parts.name(name).map(|part| part.as_str());
        Some(Self {
            length: parts[0].len(),
            position: part("position"),
            flags: part("flags").unwrap_or_default(),
            conversion: part("variable").or(part("conversion"))?,
        })
    }

    /// Whether it is valid only by the letter, as in `5% sure` and `100%.Then`.
    fn may_be_prose(&self) -> bool {
        self.flags.contains(' ') || self.flags.ends_with('.')
    }

    fn token(&self, at: &Cursor) -> Token {
        let Self { length, position, flags, conversion } = *self;
        let is_variable = conversion.starts_with('#');
        // With `I`, glibc writes a language's own digits.
        let class = match is_variable {
            true => conversion.to_owned(),
            false => conversion
                .replace('I', "")
                .replace('i', "d")
                .replace(['o', 'x', 'X'], "u")
                .replace(['e', 'E', 'g', 'G', 'F'], "f"),
        };
        let takes_next = position.is_none() && !["m", "n", "arg"].contains(&conversion);
        let place = match takes_next {
            true => at.take_arguments(1 + flags.matches('*').count()).to_string(),
            false => position.unwrap_or_default().trim_end_matches('$').to_owned(),
        };
        // `% s` is valid, but it is a slip that swallows the first letter of a word.
        let space = if flags.contains(' ') { " " } else { "" };
        let is_number = conversion == "arg" || conversion.ends_with(['d', 'i', 'u', 'f', 'x', 'X']);
        let token = match position {
            _ if is_number => at.code(Kind::Number, length),
            Some(_) if !is_variable => at.value(length),
            _ => at.word(length),
        };
        token.key(format!("%{place}${space}{class}")).order(if takes_next {
            Order::Next
        } else {
            Order::Free
        })
    }
}

fn loose(at: &Cursor) -> Option<Token> {
    if at.ahead.starts_with("%%") {
        return Some(at.word(2).optional());
    }
    if is_escape_of_address(at) {
        return Some(at.word(3).optional());
    }
    let directive = Directive::at_start(at.ahead).filter(|own| !own.may_be_prose())?;
    // `50%off`, `10%-share` and `%-style` are prose, and `5%s` is not.
    let signs = [
        at.before.is_some_and(|c| c.is_ascii_digit()),
        directive.flags == "-",
        at.after(directive.length).is_some_and(joins_latin),
    ];
    let is_percentage = signs.into_iter().filter(|&sign| sign).count() > 1;
    (!is_percentage).then(|| directive.token(at))
}

/// `%2C`, and in a URL `%20` too.
fn is_escape_of_address(at: &Cursor) -> bool {
    let is_in_url = || at.behind.rsplit(char::is_whitespace).next().is_some_and(|word| word.contains("://"));
    match at.ahead.as_bytes() {
        [_, b'2'..=b'7', b'A'..=b'F', ..] => true,
        [_, b'2'..=b'9' | b'A'..=b'F', b'0'..=b'9' | b'A'..=b'F', ..] => is_in_url(),
        _ => false,
    }
}

fn strict(at: &Cursor, has_numbers: bool) -> Token {
    let is_known = |own: &Directive| has_numbers || own.position.is_none_or(|own| own.starts_with('('));
    match Directive::at_start(at.ahead).filter(is_known) {
        Some(directive) => directive.token(at),
        None if at.ahead.starts_with("%%") => at.word(2).optional(),
        None => at.word(1),
    }
}

pub(super) fn begins_with_directive(text: &str) -> bool {
    text.starts_with("%%") || Directive::at_start(text).is_some_and(|own| !own.may_be_prose())
}

/// A directive without a number, as that of the `number`th argument.
pub fn with_number(directive: &str, number: usize) -> String {
    format!("%{number}${}", &directive[1..])
}

/// The number of a placeholder such as `%2$s`, and the placeholder without it.
pub fn without_number(placeholder: &str) -> (Option<usize>, String) {
    let numbered = placeholder.strip_prefix('%').and_then(|rest| rest.split_once('$'));
    let numbered = numbered.and_then(|(number, rest)| Some((number.parse().ok()?, rest)));
    numbered.map_or((None, placeholder.to_owned()), |(number, rest)| (Some(number), format!("%{rest}")))
}

/// Whether a text is one directive that [`with_number`] suits. A `*` takes an argument of its own.
pub fn can_be_numbered(text: &str) -> bool {
    let directive = Directive::at_start(text).filter(|own| own.length == text.len());
    directive.is_some_and(|own| own.position.is_none() && !own.flags.contains('*'))
}
