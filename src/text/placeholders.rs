//! Finds what must come through byte for byte: placeholders, URLs, paths and e-mail addresses.

use std::ops::Range;

use super::words::{is_unspaced, joins};
use crate::Result;
use crate::error::error;

/// No placeholder or e-mail address is longer. Looking no further keeps the time linear.
const MAX_BYTES: usize = 256;

/// The placeholders, URLs and e-mail addresses in `text`, in order and without overlap.
///
/// An ICU message with branches is an error: translated as prose, it would no longer parse.
pub fn find(text: &str) -> Result<Vec<Range<usize>>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut end = 0;
    let mut previous = None;
    for (at, c) in text.char_indices() {
        let before = previous.replace(c).filter(|_| at > end);
        let ahead = &text[at..text.floor_char_boundary(at + MAX_BYTES)];
        if c == '{' {
            refuse_icu_branches(ahead)?;
        }
        if at < end {
            continue;
        }
        let length = match c {
            '{' => braces(ahead),
            '$' | '#' | '%' if ahead[1..].starts_with('{') => braces(&ahead[1..]).map(|length| length + 1),
            // `50%off` is a percentage.
            '%' if !before.is_some_and(|c| c.is_ascii_digit()) => {
                named_percent(ahead).or_else(|| printf(ahead))
            }
            '%' => ahead.starts_with("%%").then_some(2),
            '$' => shell_variable(ahead),
            '\\' => windows_path(ahead).or(ahead[1..].starts_with(['n', 't', 'r']).then_some(2)),
            '(' => appended_accelerator(ahead),
            _ if joins(c) && !before.is_some_and(joins) => {
                url(&text[at..]).or_else(|| email(ahead)).or_else(|| windows_path(ahead))
            }
            _ => None,
        };
        if let Some(length) = length {
            end = at + length;
            found.push(at..end);
        }
    }
    Ok(found)
}

fn refuse_icu_branches(ahead: &str) -> Result<()> {
    let mut parts = ahead[1..].splitn(3, ',').map(str::trim);
    match (parts.next(), parts.next(), parts.next()) {
        (Some(name), Some(kind @ ("plural" | "select" | "selectordinal" | "choice")), Some(_))
            if is_name(name) =>
        {
            Err(error!(
                Unsupported,
                "{{{name}, {kind}, ...}} is an ICU {kind} message; translate each branch on its own"
            ))
        }
        _ => Ok(()),
    }
}

fn is_name(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || "_-.$[]@#*?/()=".contains(c))
}

/// The length of the run at the start of `text` whose characters pass `test`.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(test).len()
}

/// `{}`, `{0:N2}`, `{name}`, `{n, number}`, `{{ any thing }}`, `{% tag %}`; but not `{some prose}`.
fn braces(ahead: &str) -> Option<usize> {
    let mut depth = 0;
    let (close, _) = ahead.char_indices().take_while(|&(_, c)| c != '\n' && c != '\r').find(|&(_, c)| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    let content = &ahead[1..close];
    let name = content.split([',', ':', '!', '|']).next()?.trim();
    (content.starts_with(['{', '%']) || is_name(name)).then_some(close + 1)
}

/// `%NAME%` and `%user_name%`, but not `%s%d`.
fn named_percent(ahead: &str) -> Option<usize> {
    let name = run(&ahead[1..], |c| c.is_ascii_alphanumeric() || c == '_');
    let is_named = name > 3 || (name > 1 && ahead[1..=name].bytes().all(|byte| byte.is_ascii_uppercase()));
    (is_named && ahead[1 + name..].starts_with('%')).then_some(name + 2)
}

/// `%s`, `%1$d`, `%-5.2f`, `%lld`, `%(name)s`, `%@`, `%%`, and Qt's `%1`.
fn printf(ahead: &str) -> Option<usize> {
    let digits = |text: &str| run(text, |c| c.is_ascii_digit());
    let mut rest = &ahead[1..];
    let number = digits(rest);
    if rest.starts_with('%') {
        return Some(2);
    } else if let Some(named) = rest.strip_prefix(['(', '<']) {
        rest = named[run(named, |c| c.is_alphanumeric() || c == '_')..].strip_prefix([')', '>'])?;
    } else if number > 0 && rest[number..].starts_with('$') {
        rest = &rest[number + 1..];
    }
    rest =
        rest.trim_start_matches(['-', '+', '#', '\'', '*']).trim_start_matches(|c: char| c.is_ascii_digit());
    if let Some(precision) =
        rest.strip_prefix('.').filter(|after| digits(after) > 0 || after.starts_with('*'))
    {
        rest = &precision[digits(precision).max(1)..];
    }
    let is_conversion = |c| "diuoxXeEfFgGaAcCsSpnrvqb@".contains(c);
    match rest.trim_start_matches(['h', 'l', 'L', 'z', 'j', 't']).strip_prefix(is_conversion) {
        Some(after) => Some(ahead.len() - after.len()),
        None => (number > 0).then_some(1 + number),
    }
}

/// `$HOME` and `$userName`, but not `$5`.
fn shell_variable(ahead: &str) -> Option<usize> {
    let name = run(&ahead[1..], |c| c.is_ascii_alphanumeric() || c == '_');
    (name > 1 && !ahead[1..].starts_with(|c: char| c.is_ascii_digit())).then_some(1 + name)
}

/// The `(&F)` after a Chinese or Japanese menu label.
fn appended_accelerator(ahead: &str) -> Option<usize> {
    matches!(ahead.as_bytes(), [b'(', b'&' | b'_', key, b')', ..] if key.is_ascii_alphanumeric()).then_some(4)
}

fn url(rest: &str) -> Option<usize> {
    let scheme = run(rest, |c| c.is_ascii_alphabetic());
    let separator = match &rest[..scheme] {
        "www" => ".",
        "mailto" => ":",
        _ => "://",
    };
    let address = rest[scheme..].strip_prefix(separator).filter(|_| scheme > 0)?;
    address
        .starts_with(|c: char| c.is_ascii_alphanumeric() || joins(c) || "/[{$%".contains(c))
        .then_some(())?;
    let mut depth = 0;
    let ends_url = |c: char| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        depth < 0 || c.is_whitespace() || is_unspaced(c) || "<>\"“”‘’«»，！？（）".contains(c)
    };
    let address = address.split(ends_url).next()?.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '…']);
    Some(scheme + separator.len() + address.len())
}

/// `C:\temp\readme.txt` and `\\server\share`, in which `\t` and `\r` are no escapes.
fn windows_path(ahead: &str) -> Option<usize> {
    let is_path = match ahead.as_bytes() {
        // `A:\nText` is a label and an escape.
        [_, b':', b'\\', b'n' | b't', b'A'..=b'Z' | b' ', ..] => false,
        [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\', ..] => true,
        [b'\\', b'\\', host @ ..] => {
            host.iter().skip(2).take_while(|byte| !byte.is_ascii_whitespace()).any(|&byte| byte == b'\\')
        }
        _ => false,
    };
    let path = &ahead[..run(ahead, |c| !c.is_whitespace() && !"<>\"|?*“”«»".contains(c))];
    is_path.then(|| path.trim_end_matches(['.', ',', ';', ':', '!', ')', '\'']).len())
}

fn email(ahead: &str) -> Option<usize> {
    let local = run(ahead, |c| joins(c) || "._%+-".contains(c));
    let after = ahead[local..].strip_prefix('@')?;
    let domain = after[..run(after, |c| joins(c) || c == '.' || c == '-')].trim_end_matches(['.', '-']);
    domain.contains('.').then_some(local + 1 + domain.len())
}
