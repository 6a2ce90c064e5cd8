//! A new message with what `lupdate` keeps of an old one: its source and its translator's comment.

use super::message::{Entry, text_of};
use crate::Result;
use crate::error::error;
use crate::formats::notes::of_replaced;
use crate::formats::splice::{Edit, splice};
use crate::formats::unit::Renewal;
use crate::formats::xml_tree;

pub fn renewed(new_text: &str, old_text: &str, renewal: Renewal) -> Result<String> {
    let [new_element, old_element] = [xml_tree::parse(new_text)?, xml_tree::parse(old_text)?];
    let entries = Entry::of(new_text, &new_element).zip(Entry::of(old_text, &old_element));
    let (new, old) = entries.ok_or_else(|| error!(Internal, "a message is lost"))?;
    let mut edits = Vec::new();
    if text_of(new.source) != text_of(old.source) && new_element.child("oldsource").is_none() {
        let previous = format!("{}<oldsource>{}</oldsource>", new.margin(), old.source.inner());
        edits.push(Edit::insert(new.source.span.end, previous));
    }
    if let Renewal::Replaces { keeps_text } = renewal {
        let (own, texts) = (new.translations(), old.translations());
        let lost = texts.iter().filter(|text| keeps_text && !own.contains(text)).flatten();
        let mut comments = vec![new.comment(), old.comment()];
        comments.retain(|comment| !comment.is_empty());
        comments.dedup();
        edits.extend(new.annotator(comments.join("\n"))(&Vec::from_iter(lost.map(|text| of_replaced(text)))));
    }
    Ok(splice(new_text, edits))
}
