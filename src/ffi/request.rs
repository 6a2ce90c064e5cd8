//! `tw_request` and `tw_cancel`.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::time::Duration;

use super::boundary::{UserData, chosen, give_new, given, tw_text};
use super::glossary::tw_glossary;
use super::memory::tw_memory;
use super::status::{guard, tw_status};
use super::term::{tw_term, wording};
use crate::{
    Cancel, Formality, Inflect, Markup, MessageFormat, Method, Request, Result, Split, Term, TextKind,
};

/// A text to translate, with its terms and settings. It copies what it is given, and can be used many times.
/// One thread may change it at a time; any number may read it while none changes it.
pub struct tw_request(pub Request);

/// A switch that stops translations. Any thread may throw it, and a request that has it keeps it alive.
pub struct tw_cancel(Cancel);

/// How terms are brought into a translation.
pub type tw_method = u32;
/// Every required term, where the alignment says that it belongs. The default.
pub const TW_METHOD_GUIDED: tw_method = 0;
/// Chen et al.'s Editor on the EAM. Like the next three, it can miss a term.
pub const TW_METHOD_EAM_OUTPUT: tw_method = 1;
/// Their Editor on an EAM that sees each candidate token, in a second pass.
pub const TW_METHOD_EAM_INPUT: tw_method = 2;
/// Their Editor on the model's own attention.
pub const TW_METHOD_ATT_OUTPUT: tw_method = 3;
/// Their Editor on the attention for each candidate token, in a second pass.
pub const TW_METHOD_ATT_INPUT: tw_method = 4;
/// Dynamic beam allocation: every term, with no regard to alignment.
pub const TW_METHOD_VDBA: tw_method = 5;
/// Plain beam search. Terms are only reported.
pub const TW_METHOD_NONE: tw_method = 6;

/// How the text is divided for the model.
pub type tw_split = u32;
/// Into sentences, which are joined again with their white space as it was. The default.
pub const TW_SPLIT_SENTENCES: tw_split = 0;
/// Not at all, unless it is longer than the model takes.
pub const TW_SPLIT_NONE: tw_split = 1;

/// Which targets take the form that their sentence needs. The words around the others agree with them too.
pub type tw_inflect = u32;
/// Those of glossaries, and of terms that are stemmed or carry grammar. The default.
pub const TW_INFLECT_AUTO: tw_inflect = 0;
/// None: each is written byte for byte.
pub const TW_INFLECT_NEVER: tw_inflect = 1;
/// Those of a request's plain terms too.
pub const TW_INFLECT_ALWAYS: tw_inflect = 2;

/// What sort of text a request has.
pub type tw_text_kind = u32;
/// An interface string if it has at most three words and does not end like a sentence; otherwise prose. The default.
pub const TW_TEXT_KIND_AUTO: tw_text_kind = 0;
/// A program's label, command or heading.
pub const TW_TEXT_KIND_INTERFACE: tw_text_kind = 1;
/// Running text, however short.
pub const TW_TEXT_KIND_PROSE: tw_text_kind = 2;

/// How a translation addresses its reader, in a language that has two ways.
pub type tw_formality = u32;
/// As the memories and the existing output do. Without those, as the model likes. The default.
pub const TW_FORMALITY_AUTO: tw_formality = 0;
/// `Sie`, `vous`.
pub const TW_FORMALITY_FORMAL: tw_formality = 1;
/// `du`, `tu`.
pub const TW_FORMALITY_INFORMAL: tw_formality = 2;

/// The kind of inline markup in the text.
pub type tw_markup = u32;
/// Plain text. The default.
pub const TW_MARKUP_NONE: tw_markup = 0;
/// XML inline elements, such as XLIFF's.
pub const TW_MARKUP_XML: tw_markup = 1;
/// An HTML fragment.
pub const TW_MARKUP_HTML: tw_markup = 2;

/// What the program does with a message.
pub type tw_message_format = u32;
/// Not known. Placeholders without a number or a name keep their order. The default.
pub const TW_MESSAGE_FORMAT_NONE: tw_message_format = 0;
/// printf with POSIX's numbered arguments. Placeholders may change places, and are then numbered.
pub const TW_MESSAGE_FORMAT_PRINTF: tw_message_format = 1;
/// Java's `MessageFormat`, in which an apostrophe is written twice.
pub const TW_MESSAGE_FORMAT_JAVA: tw_message_format = 2;
/// ICU's `MessageFormat`: an apostrophe that would quote a brace is written as a typographic one.
pub const TW_MESSAGE_FORMAT_ICU: tw_message_format = 3;
/// printf without numbered arguments, as in Python, Lua and Django's JavaScript.
pub const TW_MESSAGE_FORMAT_PYTHON: tw_message_format = 4;
/// The format strings of .NET, Rust, C++ and Python's `str.format`: `{0:N2}`, and `{{` for a brace.
pub const TW_MESSAGE_FORMAT_BRACES: tw_message_format = 5;
/// Qt's and KDE's `%1` and `%n`.
pub const TW_MESSAGE_FORMAT_QT: tw_message_format = 6;
/// Ruby's and Rails' `%{name}`.
pub const TW_MESSAGE_FORMAT_RUBY: tw_message_format = 7;
/// i18next's `{{name}}`, `$t(key)` and `<0>`.
pub const TW_MESSAGE_FORMAT_I18NEXT: tw_message_format = 8;
/// vue-i18n's `{name}`, `{'@'}` and `@:key`, with plurals between bars.
pub const TW_MESSAGE_FORMAT_VUE: tw_message_format = 9;
/// Laravel's `:name`, with plurals between bars.
pub const TW_MESSAGE_FORMAT_LARAVEL: tw_message_format = 10;
/// Symfony's `%name%`, with plurals between bars.
pub const TW_MESSAGE_FORMAT_SYMFONY: tw_message_format = 11;
/// MediaWiki's `$1`, `PLURAL`, `GENDER` and wikitext.
pub const TW_MESSAGE_FORMAT_MEDIAWIKI: tw_message_format = 12;
/// Markdown inside a string.
pub const TW_MESSAGE_FORMAT_MARKDOWN: tw_message_format = 13;
/// reStructuredText inside a string, as in Sphinx's catalogues.
pub const TW_MESSAGE_FORMAT_RST: tw_message_format = 14;
/// None of these, whatever the file suggests. Placeholders without a number or a name keep their order.
pub const TW_MESSAGE_FORMAT_PLAIN: tw_message_format = 15;

/// Told that `done` of a request's `total` sentences are translated. It runs on any of the call's threads,
/// but for one request on one at a time, and may call `tw_cancel_trigger`.
pub type tw_progress_callback = Option<extern "C" fn(user_data: *mut c_void, done: usize, total: usize)>;

/// Applies one of the builder's methods. A request can be large, so it is moved and not copied.
pub fn change<T>(
    request: Option<&mut tw_request>,
    value: T,
    apply: impl FnOnce(Request, T) -> Request,
) -> Result<()> {
    let request = &mut given(request, "request")?.0;
    *request = apply(std::mem::replace(request, Request::new("", "", "")), value);
    Ok(())
}

/// Makes a request to translate `text` between two languages, given by codes such as `en` and `de`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_new(
    from: tw_text,
    to: tw_text,
    text: tw_text,
    out: Option<&mut MaybeUninit<*mut tw_request>>,
) -> tw_status {
    guard(|| {
        give_new(out, || Ok(tw_request(Request::new(from.read("from")?, to.read("to")?, text.read("text")?))))
    })
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_free(request: Option<Box<tw_request>>) {
    drop(request);
}

/// Replaces the text, and keeps all else.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_text(request: Option<&mut tw_request>, text: tw_text) -> tw_status {
    guard(|| change(request, text.read("text")?, Request::text))
}

/// Adds a term that translates each occurrence of `source` as `target`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_add_term(
    request: Option<&mut tw_request>,
    source: tw_text,
    target: tw_text,
) -> tw_status {
    guard(|| {
        change(request, Term::new(wording(&source, "source")?, wording(&target, "target")?), Request::term)
    })
}

/// Adds a term with more to say, such as several targets.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_add_entry(
    request: Option<&mut tw_request>,
    term: Option<&tw_term>,
) -> tw_status {
    guard(|| change(request, given(term, "term")?.0.clone(), Request::term))
}

/// Adds a glossary. The request's own terms beat it, and it beats those added later.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_add_glossary(
    request: Option<&mut tw_request>,
    glossary: Option<&tw_glossary>,
) -> tw_status {
    guard(|| change(request, given(glossary, "glossary")?.shared.clone(), Request::glossary))
}

/// Adds a translation memory. Where matches are equally good, it beats those added later.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_add_memory(
    request: Option<&mut tw_request>,
    memory: Option<&tw_memory>,
) -> tw_status {
    guard(|| change(request, given(memory, "memory")?.shared.clone(), Request::memory))
}

/// Bans a word or phrase as a whole word in any letter case, and its inflected forms unless inflection is
/// `TW_INFLECT_NEVER`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_forbid(request: Option<&mut tw_request>, word: tw_text) -> tw_status {
    guard(|| change(request, word.read("word")?, Request::forbid))
}

/// Makes the translation begin with these bytes, which may end in the middle of a word. If it has several
/// sentences, each but the last is the whole translation of a source sentence. It cannot be
/// combined with markup.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_prefix(request: Option<&mut tw_request>, prefix: tw_text) -> tw_status {
    guard(|| change(request, prefix.read("prefix")?, Request::prefix))
}

/// Chooses how terms are brought in.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_method(request: Option<&mut tw_request>, method: tw_method) -> tw_status {
    guard(|| change(request, chosen(Method::ALL, method, "tw_method")?, Request::method))
}

/// Sets how many hypotheses the search keeps, from 1 to 64. The default is 5.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_beam(request: Option<&mut tw_request>, beam: usize) -> tw_status {
    guard(|| change(request, Request::check_width("beam", beam)?, Request::beam))
}

/// Sets how many different translations to return, from 1 to 64. The beam widens to hold them.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_n_best(request: Option<&mut tw_request>, count: usize) -> tw_status {
    guard(|| change(request, Request::check_width("n-best", count)?, Request::n_best))
}

/// Says what sort of text it is.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_kind(request: Option<&mut tw_request>, kind: tw_text_kind) -> tw_status {
    guard(|| change(request, chosen(TextKind::ALL, kind, "tw_text_kind")?, Request::kind))
}

/// Says how the translation addresses its reader.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_formality(
    request: Option<&mut tw_request>,
    formality: tw_formality,
) -> tw_status {
    guard(|| change(request, chosen(Formality::ALL, formality, "tw_formality")?, Request::formality))
}

/// Sets the most characters that the translation should have, without its tags. One that cannot be made to fit gets
/// the warning `too_long`, and is never cut off.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_max_length(
    request: Option<&mut tw_request>,
    characters: usize,
) -> tw_status {
    guard(|| change(request, Request::check_length(characters)?, Request::max_length))
}

/// Gives plain text in the source language that the model reads before the text, such as the sentence before or a
/// developer's comment. Its translation is not returned, and only its last sentence counts.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_context(request: Option<&mut tw_request>, context: tw_text) -> tw_status {
    guard(|| change(request, context.read("context")?, Request::context))
}

/// Chooses how the text is divided.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_split(request: Option<&mut tw_request>, split: tw_split) -> tw_status {
    guard(|| change(request, chosen(Split::ALL, split, "tw_split")?, Request::split))
}

/// Chooses which targets are inflected.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_inflect(request: Option<&mut tw_request>, inflect: tw_inflect) -> tw_status {
    guard(|| change(request, chosen(Inflect::ALL, inflect, "tw_inflect")?, Request::inflect))
}

/// Says what markup the text has. Its tags come back around the words that they belong to.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_markup(request: Option<&mut tw_request>, markup: tw_markup) -> tw_status {
    guard(|| change(request, chosen(Markup::ALL, markup, "tw_markup")?, Request::markup))
}

/// Says what the program does with the message.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_message_format(
    request: Option<&mut tw_request>,
    format: tw_message_format,
) -> tw_status {
    guard(|| {
        change(request, chosen(MessageFormat::ALL, format, "tw_message_format")?, Request::message_format)
    })
}

/// Keeps what a regular expression matches byte for byte, as a placeholder is kept. The syntax is that of
/// Rust's `regex` crate, which is close to RE2's.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_keep(request: Option<&mut tw_request>, pattern: tw_text) -> tw_status {
    guard(|| {
        let pattern = pattern.read("pattern")?;
        Request::compile(pattern)?;
        change(request, pattern, Request::keep)
    })
}

/// Sets whether to return word links too, which takes another short pass of the model.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_alignment(request: Option<&mut tw_request>, alignment: bool) -> tw_status {
    guard(|| change(request, alignment, Request::alignment))
}

/// Lets another thread stop the translation, which then fails with `TW_CANCELLED`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_cancel(
    request: Option<&mut tw_request>,
    cancel: Option<&tw_cancel>,
) -> tw_status {
    guard(|| change(request, &given(cancel, "cancel")?.0, Request::cancel))
}

/// Makes the translation fail with `TW_TIMED_OUT` once this much time has passed since the call began.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_timeout(request: Option<&mut tw_request>, milliseconds: u64) -> tw_status {
    guard(|| change(request, Duration::from_millis(milliseconds), Request::timeout))
}

/// Sets the progress callback, or with NULL removes it.
#[unsafe(no_mangle)]
pub extern "C" fn tw_request_set_progress(
    request: Option<&mut tw_request>,
    callback: tw_progress_callback,
    user_data: *mut c_void,
) -> tw_status {
    guard(|| {
        let user_data = UserData::new(user_data);
        let progress = move |done, total| {
            callback.into_iter().for_each(|callback| callback(user_data.pointer(), done, total))
        };
        change(request, progress, Request::on_progress)
    })
}

/// Makes a switch that has not been thrown.
#[unsafe(no_mangle)]
pub extern "C" fn tw_cancel_new(out: Option<&mut MaybeUninit<*mut tw_cancel>>) -> tw_status {
    guard(|| give_new(out, || Ok(tw_cancel(Cancel::new()))))
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_cancel_free(cancel: Option<Box<tw_cancel>>) {
    drop(cancel);
}

/// Throws the switch, for good. Its requests stop within one decoder step. A text of megabytes adds some milliseconds
/// for each, in which what has been built for it is freed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_cancel_trigger(cancel: Option<&tw_cancel>) -> tw_status {
    guard(|| given(cancel, "cancel").map(|cancel| cancel.0.cancel()))
}
