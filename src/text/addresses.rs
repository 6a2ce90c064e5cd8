//! Finds the addresses in a text: URLs, paths of Windows and e-mail addresses.

use super::words::{is_direction_mark, is_hangul, is_unspaced, joins, joins_latin, needs_no_space};

/// No e-mail address or path is longer. Looking no further keeps the time linear.
const MAX_BYTES: usize = 256;

/// The length of the address that `rest` begins with. `before` is the character before it.
pub fn length(before: Option<char>, rest: &str) -> Option<usize> {
    let ahead = &rest[..rest.floor_char_boundary(MAX_BYTES)];
    match ahead.chars().next()? {
        '\\' => windows_path(ahead),
        first if joins_latin(first) && !before.is_some_and(joins_latin) => {
            url(rest).or_else(|| email(ahead)).or_else(|| windows_path(ahead))
        }
        _ => None,
    }
}

/// The length of the run at the start of `text` whose characters pass `test`.
fn run(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(test).len()
}

/// An address without the prose that follows it with no space between: `C:\temp中的文件`, `example.org에서`.
fn before_prose(address: &str) -> &str {
    let begins_prose = |&(at, c): &(usize, char)| match c.is_alphanumeric() {
        true => {
            (is_unspaced(c) || is_hangul(c)) && address[..at].ends_with(|c: char| c.is_ascii_alphanumeric())
        }
        false => needs_no_space(c) || is_direction_mark(c) || "،؛؟".contains(c),
    };
    &address[..address.char_indices().find(begins_prose).map_or(address.len(), |(at, _)| at)]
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
        depth < 0 || c.is_whitespace() || is_unspaced(c) || "<>\"“”‘’«»".contains(c)
    };
    let address = before_prose(address.split(ends_url).next()?)
        .trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '…']);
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
    let path = before_prose(&ahead[..run(ahead, |c| !c.is_whitespace() && !"<>\"|?*“”«»".contains(c))]);
    is_path.then(|| path.trim_end_matches(['.', ',', ';', ':', '!', ')', '\'']).len())
}

fn email(ahead: &str) -> Option<usize> {
    let local = run(ahead, |c| joins_latin(c) || "._%+-".contains(c));
    let after = ahead[local..].strip_prefix('@')?;
    let domain = after[..run(after, |c| joins_latin(c) || c == '.' || c == '-')].trim_end_matches(['.', '-']);
    domain.contains('.').then_some(local + 1 + domain.len())
}
