//! Finds the codes of a text, in whichever template languages, and pairs them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::code::{Code, Delimiters, Role, Token, braced};
use super::{erb, hugo, jsp, liquid, mustache, php, thymeleaf, unknown};

/// The first that reads a code has it.
const LANGUAGES: [&[Delimiters]; 8] = [
    erb::DELIMITERS,
    php::DELIMITERS,
    jsp::DELIMITERS,
    thymeleaf::DELIMITERS,
    liquid::DELIMITERS,
    hugo::DELIMITERS,
    mustache::DELIMITERS,
    unknown::DELIMITERS,
];

/// The codes of a page or a part of one, in order and without overlap.
pub fn read(text: &str) -> Vec<Code> {
    let tokens = tokens(text);
    let code = |(at, token): &(usize, Token)| Code {
        span: *at..at + token.length,
        role: token.role,
        partner: None,
        ends_sentence: token.is_flow || token.role == Role::Closing,
    };
    let (mut codes, mut open) =
        (Vec::from_iter(tokens.iter().map(code)), FxHashMap::<&str, Vec<usize>>::default());
    for (nth, (_, token)) in tokens.iter().enumerate() {
        token.opens.into_iter().for_each(|name| open.entry(name).or_default().push(nth));
        let Some(first) = token.closes.and_then(|name| open.get_mut(name)?.pop()) else { continue };
        let ends_sentence = !is_inline(text, &codes, first..nth, tokens[first].1.is_flow);
        for (own, role, partner) in [(first, Role::Opening, nth), (nth, Role::Closing, first)] {
            codes[own] = Code { role, partner: Some(partner), ends_sentence, ..codes[own].clone() };
        }
    }
    codes
}

/// Whether a block may move in its sentence as an element does. A value must neither enter nor leave a condition.
fn is_inline(text: &str, codes: &[Code], Range { start, end }: Range<usize>, is_flow: bool) -> bool {
    let are_on_one_line = |a: usize, b: usize| !text[codes[a].span.end..codes[b].span.start].contains('\n');
    let is_value = |nth: usize| codes.get(nth).is_some_and(|code| code.role == Role::Value);
    let is_plain = match is_flow {
        true => {
            start + 1 == end
                && !(start > 0 && is_value(start - 1) && are_on_one_line(start - 1, start))
                && !(is_value(end + 1) && are_on_one_line(end, end + 1))
        }
        false => end - start <= 8 && codes[start + 1..end].iter().all(|code| !code.ends_sentence),
    };
    is_plain && are_on_one_line(start, end)
}

fn tokens(text: &str) -> Vec<(usize, Token<'_>)> {
    let all = Vec::from_iter(LANGUAGES.into_iter().flatten());
    let (mut last_ends, mut tokens, mut read) = (vec![None; all.len()], Vec::new(), 0);
    for (at, sign) in text.match_indices(['<', '{', '}', '$', '#', '@', '[']) {
        let (before, rest) = text.split_at(at);
        // `a@b.org`, `page#end`, and Markdown's `\{`.
        let is_text = match sign {
            "@" | "#" => {
                before.ends_with(|c: char| c.is_alphanumeric() || "/&@".contains(c))
                    && !rest.starts_with("#{")
            }
            "}" => !before.ends_with(|c: char| c.is_whitespace() || c == '>'),
            _ => before.ends_with('\\') && !rest.starts_with("{{") && sign == "{",
        };
        if at < read || is_text {
            continue;
        }
        if let Some(length) = branches_length(rest) {
            read = at + length;
            continue;
        }
        let mut candidates = all.iter().zip(&mut last_ends).filter(|(own, _)| rest.starts_with(own.start));
        let token = candidates.find_map(|(own, last_end)| {
            let last_end = *last_end.get_or_insert_with(|| text.rfind(own.end));
            last_end.filter(|&end| end >= at).and_then(|_| (own.read)(rest))
        });
        if let Some(token) = token {
            read = at + token.length;
            tokens.push((at, token));
        }
    }
    tokens
}

/// The length of an ICU message with branches, which Angular's pages have. Those are text.
fn branches_length(text: &str) -> Option<usize> {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A\{\s*[^{},]{1,80},\s*(?:plural|select|selectordinal)\s*,").expect("it is valid")
    });
    (text.starts_with('{') && START.is_match(text)).then_some(())?;
    Some(braced(text).unwrap_or(text.len()))
}

/// The text with a letter for each byte of a value and a space for that of another code, so that no parser of its markup
/// is misled by them.
pub fn masked(text: &str, codes: &[Code]) -> String {
    let mut masked = String::with_capacity(text.len());
    for Code { span, role, .. } in codes {
        masked += &text[masked.len()..span.start];
        masked.extend(std::iter::repeat_n(if *role == Role::Value { 'x' } else { ' ' }, span.len()));
    }
    let rest = &text[masked.len()..];
    masked + rest
}
