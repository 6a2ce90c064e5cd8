//! `tw_model`, and translating with it.

use std::mem::MaybeUninit;

use super::boundary::{array, at, give, give_new, given, number_of, tw_text};
use super::options::{tw_device, tw_options, tw_precision};
use super::request::tw_request;
use super::status::{guard, tw_status};
use super::translation::tw_translation;
use crate::{Device, Options, Precision, Result, Translation, Translator};

/// A loaded model. It never changes, and any number of threads may use it at once. Free it after they are done.
pub struct tw_model(pub Translator);

/// The outcomes of a batch. It never changes.
pub struct tw_batch(Vec<Result<Translation>>);

fn or_default(options: Option<&tw_options>) -> Options {
    options.map(|options| options.0.clone()).unwrap_or_default()
}

/// Makes a model folder from a Hugging Face checkpoint on disk. `folder` must not exist, or be empty, and
/// appears whole or not at all. `options` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tw_import(checkpoint: tw_text, folder: tw_text, options: Option<&tw_options>) -> tw_status {
    guard(|| crate::import(checkpoint.read("checkpoint")?, folder.read("folder")?, &or_default(options)))
}

/// Loads a model folder, without touching the network. `options` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tw_model_load(
    folder: tw_text,
    options: Option<&tw_options>,
    out: Option<&mut MaybeUninit<*mut tw_model>>,
) -> tw_status {
    guard(|| give_new(out, || Translator::load(folder.read("folder")?, &or_default(options)).map(tw_model)))
}

/// Loads two model folders that translate through English: `first` into it, and `second` out of it. The two
/// together translate, but cannot align or score. `options` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tw_model_load_through_english(
    first: tw_text,
    second: tw_text,
    options: Option<&tw_options>,
    out: Option<&mut MaybeUninit<*mut tw_model>>,
) -> tw_status {
    let load = || {
        Translator::load_through_english(first.read("first")?, second.read("second")?, &or_default(options))
    };
    guard(|| give_new(out, || load().map(tw_model)))
}

/// Loads the model for these languages and the options' quality from the user's cache, where `termweave setup`
/// has put it, or else the two that translate through English. This touches no network either. `options` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tw_model_load_cached(
    from: tw_text,
    to: tw_text,
    options: Option<&tw_options>,
    out: Option<&mut MaybeUninit<*mut tw_model>>,
) -> tw_status {
    let load = || Translator::load_cached(from.read("from")?, to.read("to")?, &or_default(options));
    guard(|| give_new(out, || load().map(tw_model)))
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_model_free(model: Option<Box<tw_model>>) {
    drop(model);
}

/// The device in use: the CPU or CUDA.
#[unsafe(no_mangle)]
pub extern "C" fn tw_model_device(
    model: Option<&tw_model>,
    out: Option<&mut MaybeUninit<tw_device>>,
) -> tw_status {
    guard(|| give(out, || Ok(number_of(Device::ALL, given(model, "model")?.0.device()))))
}

/// The number format in use.
#[unsafe(no_mangle)]
pub extern "C" fn tw_model_precision(
    model: Option<&tw_model>,
    out: Option<&mut MaybeUninit<tw_precision>>,
) -> tw_status {
    guard(|| give(out, || Ok(number_of(Precision::ALL, given(model, "model")?.0.precision()))))
}

/// `TW_OK` if the model translates between these languages; otherwise the message lists what it offers.
#[unsafe(no_mangle)]
pub extern "C" fn tw_model_check_languages(
    model: Option<&tw_model>,
    from: tw_text,
    to: tw_text,
) -> tw_status {
    guard(|| given(model, "model")?.0.check_languages(from.read("from")?, to.read("to")?))
}

/// Translates one request. The translation is independent of the model and the request.
#[unsafe(no_mangle)]
pub extern "C" fn tw_translate(
    model: Option<&tw_model>,
    request: Option<&tw_request>,
    out: Option<&mut MaybeUninit<*mut tw_translation>>,
) -> tw_status {
    guard(|| {
        give_new(out, || {
            Ok(tw_translation::new(&given(model, "model")?.0.translate(&given(request, "request")?.0)?))
        })
    })
}

/// Translates `count` requests together, which is faster and changes no result. Each succeeds or fails
/// alone, as `tw_batch_get` tells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_translate_batch(
    model: Option<&tw_model>,
    requests: *const Option<&tw_request>,
    count: usize,
    out: Option<&mut MaybeUninit<*mut tw_batch>>,
) -> tw_status {
    guard(|| {
        give_new(out, || {
            // SAFETY: the header asks for `count` pointers.
            let requests = unsafe { array(requests, count, "requests") }?;
            let requests = requests
                .iter()
                .map(|&request| Ok(&given(request, "requests[i]")?.0))
                .collect::<Result<Vec<_>>>()?;
            Ok(tw_batch(given(model, "model")?.0.translate_each(requests.into_iter())))
        })
    })
}

/// Returns one request's status and, if that is `TW_OK`, a translation for the caller to free.
#[unsafe(no_mangle)]
pub extern "C" fn tw_batch_get(
    batch: Option<&tw_batch>,
    index: usize,
    out: Option<&mut MaybeUninit<*mut tw_translation>>,
) -> tw_status {
    guard(|| {
        give_new(out, || {
            at(&given(batch, "batch")?.0, index, "index")?
                .as_ref()
                .map(tw_translation::new)
                .map_err(Clone::clone)
        })
    })
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_batch_free(batch: Option<Box<tw_batch>>) {
    drop(batch);
}
