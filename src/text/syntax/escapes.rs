//! What looks like the code of some program, and is kept whichever that is.

use super::code::Order;
use super::notation::{Cursor, Notation, Token, pattern};

pub(super) static ANY: Notation = Notation::of_arguments(b"\x1b\\\xc2@$<[:", read).early();

fn read(at: &Cursor) -> Option<Token> {
    // The colours of a terminal or a game, and a tag, switch something on.
    let switch = pattern!(
        r"(?x) (?: \x1b | \\e | \\033 | \\x1[bB] | \\u001[bB] ) \[ [0-9;]* [A-Za-z]
             | § [a-fk-or]
             | </? (?: [A-Za-z][[:word:]:.-]* | [0-9]+ ) (?: \x20[^<>\n]*=[^<>\n]* )? \x20? /?>"
    );
    let value = pattern!(
        r"(?x) \\[ntr]
             | [@$] \( [[:word:]]+ \)
             | <% [^\n]*? %> | <\? [^\n]*? \?>
             | \[X [0-9]+ X\]                       # what the clients of translation services put for a value
             | \[\[ [[:word:].]+ \]\] | \[ [a-z]+ (?:_[a-z]+)+ \]"
    );
    if let Some(length) = at.length(switch) {
        return Some(at.word(length).order(Order::Fixed));
    }
    // An emoji, or a name after a colon.
    let is_apart = at.behind.chars().next_back().is_none_or(|c| c.is_whitespace() || c == '(' || c == ':');
    let emoji =
        || at.length(pattern!(":(?:[a-z][a-z0-9_+-]+|[+-]1):|:[a-z][[:word:]]+")).filter(|_| is_apart);
    Some(at.word(at.length(value).or_else(emoji)?))
}
