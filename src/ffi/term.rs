//! `tw_term`.

use std::mem::MaybeUninit;

use super::boundary::{chosen, give_new, given, tw_span, tw_text};
use super::status::{guard, tw_status};
use crate::{Gender, PartOfSpeech, Result, Term};

/// A source word or phrase and what to write for it. Requests and glossaries copy it.
/// One thread may change it at a time; any number may read it while none changes it.
pub struct tw_term(pub Term);

/// The word class of a term.
pub type tw_part_of_speech = u32;
/// It does not match the verb that is spelled like it.
pub const TW_PART_OF_SPEECH_NOUN: tw_part_of_speech = 0;
/// It matches the tenses of its source, and is conjugated.
pub const TW_PART_OF_SPEECH_VERB: tw_part_of_speech = 1;
/// It agrees with its noun.
pub const TW_PART_OF_SPEECH_ADJECTIVE: tw_part_of_speech = 2;
/// A name. It is treated as a noun only if it has an article.
pub const TW_PART_OF_SPEECH_PROPER_NOUN: tw_part_of_speech = 3;
/// Any other word or phrase. It is written as given.
pub const TW_PART_OF_SPEECH_OTHER: tw_part_of_speech = 4;

/// The grammatical gender of a target.
pub type tw_gender = u32;
/// As `der Schalter` and `le moteur`.
pub const TW_GENDER_MASCULINE: tw_gender = 0;
/// As `die Pumpe` and `la pompe`.
pub const TW_GENDER_FEMININE: tw_gender = 1;
/// As `das Ventil` and `sistemul`.
pub const TW_GENDER_NEUTER: tw_gender = 2;

fn change(term: Option<&mut tw_term>, edit: impl FnOnce(Term) -> Result<Term>) -> Result<()> {
    let term = given(term, "term")?;
    term.0 = edit(term.0.clone())?;
    Ok(())
}

/// A term's source or target. Refusing an empty one at once points the host at the call that is wrong.
pub fn wording<'a>(text: &'a tw_text, name: &str) -> Result<&'a str> {
    let text = text.read(name)?;
    crate::error::ensure!(
        !text.trim().is_empty(),
        InvalidArgument,
        "a term's {name} is empty; give it text or leave the term out"
    );
    Ok(text)
}

/// Makes a term that translates each occurrence of `source` as `target`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_new(
    source: tw_text,
    target: tw_text,
    out: Option<&mut MaybeUninit<*mut tw_term>>,
) -> tw_status {
    guard(|| {
        give_new(out, || Ok(tw_term(Term::new(wording(&source, "source")?, wording(&target, "target")?))))
    })
}

/// Makes a term that is copied as it stands in the text.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_new_untranslated(
    source: tw_text,
    out: Option<&mut MaybeUninit<*mut tw_term>>,
) -> tw_status {
    guard(|| give_new(out, || Ok(tw_term(Term::do_not_translate(wording(&source, "source")?)))))
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_free(term: Option<Box<tw_term>>) {
    drop(term);
}

/// Adds another acceptable target. The model chooses among them.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_add_target(term: Option<&mut tw_term>, target: tw_text) -> tw_status {
    guard(|| change(term, |term| Ok(term.or(wording(&target, "target")?))))
}

/// Pins the term to the occurrence at these bytes of the request's text.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_source_span(term: Option<&mut tw_term>, span: tw_span) -> tw_status {
    guard(|| change(term, |term| Ok(term.at(span.into()))))
}

/// Sets the id that the report gives back.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_id(term: Option<&mut tw_term>, id: tw_text) -> tw_status {
    guard(|| change(term, |term| Ok(term.id(id.read("id")?))))
}

/// Sets whether case matters in the source. By default it does only in acronyms.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_case_sensitive(term: Option<&mut tw_term>, case_sensitive: bool) -> tw_status {
    guard(|| change(term, |term| Ok(term.case_sensitive(case_sensitive))))
}

/// Sets whether inflected forms of the source match. By default they do in a glossary or with grammar.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_stemmed(term: Option<&mut tw_term>, stemmed: bool) -> tw_status {
    guard(|| change(term, |term| Ok(term.stemmed(stemmed))))
}

/// Sets whether the term is required, the default, or preferred, which the model may decline.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_required(term: Option<&mut tw_term>, required: bool) -> tw_status {
    guard(|| change(term, |term| Ok(term.required(required))))
}

/// Sets the word class of the source and of all targets. By default it is guessed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_part_of_speech(
    term: Option<&mut tw_term>,
    part_of_speech: tw_part_of_speech,
) -> tw_status {
    guard(|| {
        change(term, |term| {
            Ok(term.part_of_speech(chosen(PartOfSpeech::ALL, part_of_speech, "tw_part_of_speech")?))
        })
    })
}

/// Sets the gender of the target that was added last. By default it is looked up or guessed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_gender(term: Option<&mut tw_term>, gender: tw_gender) -> tw_status {
    guard(|| change(term, |term| Ok(term.gender(chosen(Gender::ALL, gender, "tw_gender")?))))
}

/// Sets a form of the target that was added last, by a name such as `plural`, `genitive` or `participle`.
/// An unknown name is refused when the term is used.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_form(term: Option<&mut tw_term>, name: tw_text, text: tw_text) -> tw_status {
    guard(|| change(term, |term| Ok(term.form(wording(&name, "form name")?, wording(&text, "form")?))))
}

/// Sets whether the target that was added last is itself a plural, as `Kosten` is.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_plural_only(term: Option<&mut tw_term>, plural_only: bool) -> tw_status {
    guard(|| change(term, |term| Ok(term.plural_only(plural_only))))
}

/// Sets whether the target that was added last is always written as given, as a name is.
#[unsafe(no_mangle)]
pub extern "C" fn tw_term_set_invariable(term: Option<&mut tw_term>, invariable: bool) -> tw_status {
    guard(|| change(term, |term| Ok(term.invariable(invariable))))
}
