//! Chinese, Japanese, Korean and Arabic on either side, with a model that [`replay`]s translations.

mod paradigms;
mod replay;
mod terms;
mod text;

use std::sync::LazyLock;

use self::replay::{Replay, vocabulary};
use crate::subwords::Subwords;
use crate::{Request, TextKind, Translation};

/// Besides these it has the letters of ASCII and Arabic. All else is spelled in bytes, `阀` and `泵` among it.
const PIECES: &str = "▁ ▁Open ▁the ▁valve ▁pump ▁door ▁now ▁and ▁Close ▁it 。 、 打开 关闭 门 现在 请 的 文件 \
    を 開きます 開く こと が でき ます 配置文件 バルブ ドア ▁밸브 ▁문 밸브 을 를 에서 개 ▁여세요 ▁파일 ▁افتح ▁الباب ▁و ال ▁ال ▁الملف ▁بال باب صمام ؟";

static WORDS: LazyLock<Subwords> = LazyLock::new(|| {
    let letters = ('!'..='~').chain('ء'..='ي').map(|letter| (letter.to_string(), -5.0));
    vocabulary(letters.chain(PIECES.split_whitespace().map(|piece| (piece.to_owned(), -1.0))))
});

fn request(pair: &str, text: &str) -> Request {
    Request::new(&pair[..2], &pair[3..], text).kind(TextKind::Prose)
}

fn translate(request: &Request, script: &[(&str, &str)], links: &[(&str, &str)]) -> Translation {
    Replay { words: &WORDS, script, links }.translate(request)
}

/// The text with brackets around each term, and the code of each warning.
fn summary(found: &Translation) -> String {
    let mut spans = Vec::from_iter(found.terms.iter().filter_map(|term| term.target_span.clone()));
    spans.sort_by_key(|span| span.start);
    let mut text = found.text.clone();
    for span in spans.into_iter().rev() {
        text.insert(span.end, ']');
        text.insert(span.start, '[');
    }
    found.warning_details.iter().fold(text, |text, own| format!("{text} !{}", own.code))
}

/// Each case is what has come out and what should have. All that differ are shown.
#[track_caller]
fn assert_all<'a>(cases: impl IntoIterator<Item = (String, &'a str)>) {
    let wrong = Vec::from_iter(cases.into_iter().filter(|(found, expected)| found != expected));
    assert!(wrong.is_empty(), "{wrong:#?}");
}
