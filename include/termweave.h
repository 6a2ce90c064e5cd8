/* termweave: neural translation that puts your terms in the right place. MIT OR Apache-2.0.
 *
 * Load a model with tw_model_load, build a request with tw_request_new and tw_request_add_term, call
 * tw_translate, and read the result with tw_translation_text. examples/c/translate.c does just that.
 *
 * - A call that can fail returns a tw_status, and tw_last_error says why. It writes `out` only on success.
 * - Handles are opaque. The caller frees each one that it gets, once, with its _free function. NULL where
 *   a handle or array is needed is an error, not a crash.
 * - Text is UTF-8 with a length, and offsets are bytes. Constants are plain integers; unknown ones are refused.
 * - The library never prints, exits, sets an environment variable, handles a signal or opens a socket.
 * - After fork, a child may use and free the parent's handles if no call was under way when it forked. A model on
 *   the GPU can only be freed there: its calls fail with TW_DEVICE_UNAVAILABLE.
 * - Later releases only add: symbols, signatures, layouts and numbers stay as they are.
 *
 * cbindgen makes this file from src/ffi: run `make header`. */

#ifndef TERMWEAVE_H
#define TERMWEAVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** As a length: the text ends at its first NUL. */
#define TW_NUL_TERMINATED SIZE_MAX

/** A tw_text for a NUL-terminated string. */
#ifdef __cplusplus
#define TW_TEXT(string) (tw_text{(string), TW_NUL_TERMINATED})
#else
#define TW_TEXT(string) ((tw_text){(string), TW_NUL_TERMINATED})
#endif

/**
 * The major version of the ABI, which is also the shared library's. No release breaks it.
 */
#define TW_ABI_VERSION 1

/**
 * The outcomes of a batch. It never changes.
 */
typedef struct tw_batch tw_batch;

/**
 * A switch that stops translations. Any thread may throw it, and a request that has it keeps it alive.
 */
typedef struct tw_cancel tw_cancel;

/**
 * The Editor of one sentence, for an engine with its own model and beam search. It needs no ONNX Runtime,
 * and one thread may use it at a time.
 *
 * It starts with one empty hypothesis, number 0. In each step call `tw_editor_revise` for every hypothesis,
 * choose among the finite scores, and tell `tw_editor_advance` what was chosen.
 *
 * In such a loop a term that is begun is written whole, once, with a word boundary after it, and no
 * forbidden word is written. With `TW_METHOD_GUIDED`, EOS is refused until every term is in; the paper's
 * methods can miss one. Unlike our own search, a host's cannot go back: a term that all its hypotheses
 * have passed comes at the end, and a hypothesis that has spelled a forbidden word may have no way on.
 */
typedef struct tw_editor tw_editor;

/**
 * Extended translation models. They never change, and any number of threads may use them.
 */
typedef struct tw_etm tw_etm;

/**
 * A phrase pair prepared for one `tw_etm`, for use in any sentence. It never changes, and any number of
 * threads may use it.
 */
typedef struct tw_etm_phrase tw_etm_phrase;

/**
 * A source sentence being decoded. It never changes, any number of threads may use it, and it keeps its
 * `tw_etm` alive.
 */
typedef struct tw_etm_sentence tw_etm_sentence;

/**
 * How a localization file is translated or checked.
 * One thread may change it at a time; any number may read it while none changes it.
 */
typedef struct tw_file_options tw_file_options;

/**
 * A file after translating or checking, with a row for each of its texts. It never changes, and what it lends is
 * valid until it is freed.
 */
typedef struct tw_file_result tw_file_result;

/**
 * The terms of one language pair. It never changes, any number of threads may use it, and a request that
 * has it keeps it alive.
 */
typedef struct tw_glossary tw_glossary;

/**
 * How a glossary is read.
 * One thread may change it at a time; any number may read it while none changes it.
 */
typedef struct tw_glossary_options tw_glossary_options;

/**
 * Word links. They never change.
 */
typedef struct tw_links tw_links;

/**
 * The approved translations of one language pair. Any number of threads may translate with it, add to it and save
 * it at once, and a call sees it as it was when the call began. A request that has it keeps it alive.
 */
typedef struct tw_memory tw_memory;

/**
 * How a translation memory is read.
 * One thread may change it at a time; any number may read it while none changes it.
 */
typedef struct tw_memory_options tw_memory_options;

/**
 * A loaded model. It never changes, and any number of threads may use it at once. Free it after they are done.
 */
typedef struct tw_model tw_model;

/**
 * How a model is loaded and run.
 * One thread may change it at a time; any number may read it while none changes it.
 */
typedef struct tw_options tw_options;

/**
 * A text to translate, with its terms and settings. It copies what it is given, and can be used many times.
 * One thread may change it at a time; any number may read it while none changes it.
 */
typedef struct tw_request tw_request;

/**
 * A source word or phrase and what to write for it. Requests and glossaries copy it.
 * One thread may change it at a time; any number may read it while none changes it.
 */
typedef struct tw_term tw_term;

/**
 * The result of a request: its best translations, by `rank` from 0, each with a term report. It never
 * changes, and the text that it lends is valid until it is freed.
 */
typedef struct tw_translation tw_translation;

/**
 * A host's target vocabulary. It never changes, any number of threads may use it, and an editor that has
 * it keeps it alive.
 */
typedef struct tw_vocabulary tw_vocabulary;

/**
 * The outcome of a call. Later releases may add numbers, so treat every one but `TW_OK` as a failure.
 */
typedef int32_t tw_status;

/**
 * UTF-8 text and its length in bytes. As an argument it is read during the call and not kept; NULL with
 * length 0 is empty. As a result it belongs to the handle that it came from, and a NUL follows it.
 */
typedef struct {
    const char *data;
    size_t length;
} tw_text;

/**
 * How terms are brought into a translation.
 */
typedef uint32_t tw_method;

/**
 * A range of bytes or tokens, end exclusive.
 */
typedef struct {
    size_t start;
    size_t end;
} tw_span;

/**
 * A sequence of token ids.
 */
typedef struct {
    const uint32_t *ids;
    size_t count;
} tw_tokens;

/**
 * Where the Editor wrote a constraint. Constraints and candidates count from 0, as they were given.
 */
typedef struct {
    size_t constraint;
    size_t candidate;
    tw_span tokens;
} tw_placement;

/**
 * A link between white-space words, each counted from 0.
 */
typedef struct {
    size_t source;
    size_t target;
} tw_word_link;

/**
 * The four features, as natural logarithms. The reverse ones have the languages swapped.
 */
typedef struct {
    double eitm;
    double edtm;
    double eitm_reverse;
    double edtm_reverse;
} tw_etm_scores;

/**
 * What a hypothesis remembers; all zeros before the first phrase. Copy, compare and hash it as bytes:
 * hypotheses of one sentence with equal states may be recombined.
 */
typedef struct {
    uint64_t opaque[2];
} tw_etm_state;

/**
 * The scores that a phrase adds to a hypothesis, and the state after it.
 */
typedef struct {
    tw_etm_scores scores;
    tw_etm_state state;
} tw_etm_step;

/**
 * The format of a localization file.
 */
typedef uint32_t tw_file_format;

/**
 * A text of a unit.
 */
typedef uint32_t tw_unit_field;

/**
 * What was done with a unit.
 */
typedef uint32_t tw_unit_status;

/**
 * What `tw_glossary_count` counts.
 */
typedef uint32_t tw_glossary_figure;

/**
 * How much a log message matters.
 */
typedef uint32_t tw_log_level;

/**
 * Receives a log message, which is valid during the call. It runs on any thread, perhaps on several at
 * once, and must not call the library.
 */
typedef void (*tw_log_callback)(void *user_data, tw_log_level level, tw_text message);

/**
 * The bytes of a source word and of a target word that translate each other.
 */
typedef struct {
    tw_span source;
    tw_span target;
} tw_link;

/**
 * What `tw_memory_count` counts.
 */
typedef uint32_t tw_memory_figure;

/**
 * Where a model runs.
 */
typedef uint32_t tw_device;

/**
 * The number format of the weight multiplications.
 */
typedef uint32_t tw_precision;

/**
 * How much time to spend on a better translation.
 */
typedef uint32_t tw_quality;

/**
 * How a given sentence pair is aligned.
 */
typedef uint32_t tw_align_method;

/**
 * A given translation's log-probability, and the number of tokens, with EOS, that it is summed over.
 */
typedef struct {
    double log_probability;
    size_t tokens;
} tw_likelihood;

/**
 * What sort of text a request has.
 */
typedef uint32_t tw_text_kind;

/**
 * How a translation addresses its reader, in a language that has two ways.
 */
typedef uint32_t tw_formality;

/**
 * How the text is divided for the model.
 */
typedef uint32_t tw_split;

/**
 * Which targets take the form that their sentence needs. The words around the others agree with them too.
 */
typedef uint32_t tw_inflect;

/**
 * The kind of inline markup in the text.
 */
typedef uint32_t tw_markup;

/**
 * What the program does with a message.
 */
typedef uint32_t tw_message_format;

/**
 * Told that `done` of a request's `total` sentences are translated. It runs on any of the call's threads,
 * but for one request on one at a time, and may call `tw_cancel_trigger`.
 */
typedef void (*tw_progress_callback)(void *user_data, size_t done, size_t total);

/**
 * The word class of a term.
 */
typedef uint32_t tw_part_of_speech;

/**
 * The grammatical gender of a target.
 */
typedef uint32_t tw_gender;

/**
 * What became of a term.
 */
typedef uint32_t tw_term_status;

/**
 * A text in a row of the term report.
 */
typedef uint32_t tw_term_field;

/**
 * A text of a translation memory's match.
 */
typedef uint32_t tw_match_field;

/**
 * gettext's PO and POT.
 */
#define TW_FILE_FORMAT_PO 0

/**
 * XLIFF 1.2 and 2.x.
 */
#define TW_FILE_FORMAT_XLIFF 1

/**
 * Android's string resources.
 */
#define TW_FILE_FORMAT_ANDROID 2

/**
 * Message bundles in JSON: nested ones, i18next's, and those of browser extensions.
 */
#define TW_FILE_FORMAT_JSON 3

/**
 * Flutter's ARB.
 */
#define TW_FILE_FORMAT_ARB 4

/**
 * Java's properties.
 */
#define TW_FILE_FORMAT_PROPERTIES 5

/**
 * CommonMark with GitHub's extensions.
 */
#define TW_FILE_FORMAT_MARKDOWN 6

/**
 * An HTML page.
 */
#define TW_FILE_FORMAT_HTML 7

/**
 * Plain text, in which each line is a unit.
 */
#define TW_FILE_FORMAT_TEXT 8

/**
 * Apple's `.strings`.
 */
#define TW_FILE_FORMAT_STRINGS 9

/**
 * Apple's `.stringsdict`, which has plurals.
 */
#define TW_FILE_FORMAT_STRINGSDICT 10

/**
 * Xcode's string catalog, which has all languages in one file.
 */
#define TW_FILE_FORMAT_XCSTRINGS 11

/**
 * .NET's resources.
 */
#define TW_FILE_FORMAT_RESX 12

/**
 * Qt Linguist's `.ts`.
 */
#define TW_FILE_FORMAT_QT 13

/**
 * A locale of Ruby on Rails, in YAML.
 */
#define TW_FILE_FORMAT_RAILS 14

/**
 * Project Fluent's `.ftl`.
 */
#define TW_FILE_FORMAT_FLUENT 15

/**
 * SubRip's subtitles.
 */
#define TW_FILE_FORMAT_SRT 16

/**
 * WebVTT's subtitles.
 */
#define TW_FILE_FORMAT_VTT 17

/**
 * A Word document.
 */
#define TW_FILE_FORMAT_DOCX 18

/**
 * A translation memory in TMX, which is checked and not translated.
 */
#define TW_FILE_FORMAT_TMX 19

/**
 * It has a new translation.
 */
#define TW_UNIT_TRANSLATED 0

/**
 * It is as it was.
 */
#define TW_UNIT_KEPT 1

/**
 * It is as it was, although it should have changed. A warning with the code `failed` says why.
 */
#define TW_UNIT_FAILED 2

/**
 * Its translation has been rewritten to have its terms.
 */
#define TW_UNIT_FIXED 3

/**
 * It was a person's item or block, and has left the file with its source. The record keeps it.
 */
#define TW_UNIT_REMOVED 4

/**
 * Its key, id or context, if it has one, and which form or segment it is.
 */
#define TW_FIELD_UNIT_ID 0

/**
 * Its source, without the file's escapes.
 */
#define TW_FIELD_UNIT_SOURCE 1

/**
 * What its source was, if that has changed since the last translation, or else empty.
 */
#define TW_FIELD_UNIT_PREVIOUS_SOURCE 2

/**
 * A person's translation that stood there before and is now in a note or the record, or else empty.
 */
#define TW_FIELD_UNIT_PREVIOUS_TEXT 3

/**
 * Pairs of a source and a target in the glossary.
 */
#define TW_GLOSSARY_PAIRS 0

/**
 * Entries with a term in both languages.
 */
#define TW_GLOSSARY_ENTRIES 1

/**
 * Entries without a term in one of the languages.
 */
#define TW_GLOSSARY_SKIPPED 2

/**
 * Pairs left out because they repeat an earlier one.
 */
#define TW_GLOSSARY_DUPLICATES 3

/**
 * Pairs left out because they are deprecated.
 */
#define TW_GLOSSARY_DEPRECATED 4

/**
 * Warnings about guesses and skipped lines.
 */
#define TW_GLOSSARY_WARNINGS 5

/**
 * What was loaded, and where it runs.
 */
#define TW_LOG_INFO 0

/**
 * Something that works less well than it could.
 */
#define TW_LOG_WARNING 1

/**
 * A failure. The call that met it returns a status too.
 */
#define TW_LOG_ERROR 2

/**
 * The units that it has now.
 */
#define TW_MEMORY_UNITS 0

/**
 * Units of its file without text in one of the languages.
 */
#define TW_MEMORY_SKIPPED 1

/**
 * Units of its file that are marked as fuzzy, as drafts or as not approved.
 */
#define TW_MEMORY_UNAPPROVED 2

/**
 * Warnings about guesses and skipped lines.
 */
#define TW_MEMORY_WARNINGS 3

/**
 * The CPU until there is work that pays for starting CUDA, and then CUDA for as long as it works. The default.
 */
#define TW_DEVICE_AUTO 0

/**
 * The CPU.
 */
#define TW_DEVICE_CPU 1

/**
 * An NVIDIA GPU. Loading fails, and says why, if there is no working one.
 */
#define TW_DEVICE_CUDA 2

/**
 * The default on the CPU. CUDA has no kernels for it.
 */
#define TW_PRECISION_INT8 0

/**
 * The default on CUDA, where it passes the probe on loading.
 */
#define TW_PRECISION_F16 1

/**
 * The checkpoint's own results.
 */
#define TW_PRECISION_F32 2

/**
 * The smallest model. The default.
 */
#define TW_QUALITY_FAST 0

/**
 * The larger model, with a narrow search where no term has to be placed.
 */
#define TW_QUALITY_BALANCED 1

/**
 * The larger model, with the whole search.
 */
#define TW_QUALITY_BEST 2

/**
 * The most accurate method that the model has.
 */
#define TW_ALIGN_BEST 0

/**
 * The EAM after it has read each target token.
 */
#define TW_ALIGN_EAM_INPUT 1

/**
 * The EAM before it has read each target token.
 */
#define TW_ALIGN_EAM_OUTPUT 2

/**
 * The model's own attention after it has read each target token.
 */
#define TW_ALIGN_ATT_INPUT 3

/**
 * The model's own attention before it has read each target token.
 */
#define TW_ALIGN_ATT_OUTPUT 4

/**
 * Every required term, where the alignment says that it belongs. The default.
 */
#define TW_METHOD_GUIDED 0

/**
 * Chen et al.'s Editor on the EAM. Like the next three, it can miss a term.
 */
#define TW_METHOD_EAM_OUTPUT 1

/**
 * Their Editor on an EAM that sees each candidate token, in a second pass.
 */
#define TW_METHOD_EAM_INPUT 2

/**
 * Their Editor on the model's own attention.
 */
#define TW_METHOD_ATT_OUTPUT 3

/**
 * Their Editor on the attention for each candidate token, in a second pass.
 */
#define TW_METHOD_ATT_INPUT 4

/**
 * Dynamic beam allocation: every term, with no regard to alignment.
 */
#define TW_METHOD_VDBA 5

/**
 * Plain beam search. Terms are only reported.
 */
#define TW_METHOD_NONE 6

/**
 * Into sentences, which are joined again with their white space as it was. The default.
 */
#define TW_SPLIT_SENTENCES 0

/**
 * Not at all, unless it is longer than the model takes.
 */
#define TW_SPLIT_NONE 1

/**
 * Those of glossaries, and of terms that are stemmed or carry grammar. The default.
 */
#define TW_INFLECT_AUTO 0

/**
 * None: each is written byte for byte.
 */
#define TW_INFLECT_NEVER 1

/**
 * Those of a request's plain terms too.
 */
#define TW_INFLECT_ALWAYS 2

/**
 * An interface string if it has at most three words and does not end like a sentence; otherwise prose. The default.
 */
#define TW_TEXT_KIND_AUTO 0

/**
 * A program's label, command or heading.
 */
#define TW_TEXT_KIND_INTERFACE 1

/**
 * Running text, however short.
 */
#define TW_TEXT_KIND_PROSE 2

/**
 * As the memories and the existing output do. Without those, as the model likes. The default.
 */
#define TW_FORMALITY_AUTO 0

/**
 * `Sie`, `vous`.
 */
#define TW_FORMALITY_FORMAL 1

/**
 * `du`, `tu`.
 */
#define TW_FORMALITY_INFORMAL 2

/**
 * Plain text. The default.
 */
#define TW_MARKUP_NONE 0

/**
 * XML inline elements, such as XLIFF's.
 */
#define TW_MARKUP_XML 1

/**
 * An HTML fragment.
 */
#define TW_MARKUP_HTML 2

/**
 * Not known. Placeholders without a number or a name keep their order. The default.
 */
#define TW_MESSAGE_FORMAT_NONE 0

/**
 * printf with POSIX's numbered arguments. Placeholders may change places, and are then numbered.
 */
#define TW_MESSAGE_FORMAT_PRINTF 1

/**
 * Java's `MessageFormat`, in which an apostrophe is written twice.
 */
#define TW_MESSAGE_FORMAT_JAVA 2

/**
 * ICU's `MessageFormat`: an apostrophe that would quote a brace is written as a typographic one.
 */
#define TW_MESSAGE_FORMAT_ICU 3

/**
 * printf without numbered arguments, as in Python, Lua and Django's JavaScript.
 */
#define TW_MESSAGE_FORMAT_PYTHON 4

/**
 * The format strings of .NET, Rust, C++ and Python's `str.format`: `{0:N2}`, and `{{` for a brace.
 */
#define TW_MESSAGE_FORMAT_BRACES 5

/**
 * Qt's and KDE's `%1` and `%n`.
 */
#define TW_MESSAGE_FORMAT_QT 6

/**
 * Ruby's and Rails' `%{name}`.
 */
#define TW_MESSAGE_FORMAT_RUBY 7

/**
 * i18next's `{{name}}`, `$t(key)` and `<0>`.
 */
#define TW_MESSAGE_FORMAT_I18NEXT 8

/**
 * vue-i18n's `{name}`, `{'@'}` and `@:key`, with plurals between bars.
 */
#define TW_MESSAGE_FORMAT_VUE 9

/**
 * Laravel's `:name`, with plurals between bars.
 */
#define TW_MESSAGE_FORMAT_LARAVEL 10

/**
 * Symfony's `%name%`, with plurals between bars.
 */
#define TW_MESSAGE_FORMAT_SYMFONY 11

/**
 * MediaWiki's `$1`, `PLURAL`, `GENDER` and wikitext.
 */
#define TW_MESSAGE_FORMAT_MEDIAWIKI 12

/**
 * Markdown inside a string.
 */
#define TW_MESSAGE_FORMAT_MARKDOWN 13

/**
 * reStructuredText inside a string, as in Sphinx's catalogues.
 */
#define TW_MESSAGE_FORMAT_RST 14

/**
 * None of these, whatever the file suggests. Placeholders without a number or a name keep their order.
 */
#define TW_MESSAGE_FORMAT_PLAIN 15

/**
 * Success.
 */
#define TW_OK 0

/**
 * NULL, invalid UTF-8, an index out of range, an empty term, a contradiction.
 */
#define TW_INVALID_ARGUMENT 1

/**
 * A documented limit was passed.
 */
#define TW_LIMIT_EXCEEDED 2

/**
 * A file could not be read or written.
 */
#define TW_IO 3

/**
 * A file or text is truncated, corrupt or malformed.
 */
#define TW_INVALID_DATA 4

/**
 * A file was written by a later release.
 */
#define TW_NEWER_FORMAT 5

/**
 * A language pair, architecture or method that is not offered.
 */
#define TW_UNSUPPORTED 6

/**
 * ONNX Runtime is missing or too old.
 */
#define TW_RUNTIME_UNAVAILABLE 7

/**
 * The device that was asked for cannot be used.
 */
#define TW_DEVICE_UNAVAILABLE 8

/**
 * ONNX Runtime failed while it ran a graph.
 */
#define TW_INFERENCE 9

/**
 * The host cancelled the request.
 */
#define TW_CANCELLED 10

/**
 * The request's timeout passed.
 */
#define TW_TIMED_OUT 11

/**
 * A fault in termweave itself. Please report it.
 */
#define TW_INTERNAL 12

/**
 * It does not match the verb that is spelled like it.
 */
#define TW_PART_OF_SPEECH_NOUN 0

/**
 * It matches the tenses of its source, and is conjugated.
 */
#define TW_PART_OF_SPEECH_VERB 1

/**
 * It agrees with its noun.
 */
#define TW_PART_OF_SPEECH_ADJECTIVE 2

/**
 * A name. It is treated as a noun only if it has an article.
 */
#define TW_PART_OF_SPEECH_PROPER_NOUN 3

/**
 * Any other word or phrase. It is written as given.
 */
#define TW_PART_OF_SPEECH_OTHER 4

/**
 * As `der Schalter` and `le moteur`.
 */
#define TW_GENDER_MASCULINE 0

/**
 * As `die Pumpe` and `la pompe`.
 */
#define TW_GENDER_FEMININE 1

/**
 * As `das Ventil` and `sistemul`.
 */
#define TW_GENDER_NEUTER 2

/**
 * The unit's source.
 */
#define TW_MATCH_SOURCE 0

/**
 * Its approved translation.
 */
#define TW_MATCH_TARGET 1

/**
 * The name of the memory that it came from.
 */
#define TW_MATCH_ORIGIN 2

/**
 * Its own id, or empty.
 */
#define TW_MATCH_ID 3

/**
 * The written form stands at the target span.
 */
#define TW_TERM_APPLIED 0

/**
 * It is in the source but not in the translation.
 */
#define TW_TERM_UNMET 1

/**
 * Another term won its source words.
 */
#define TW_TERM_OVERLAPPED 2

/**
 * A request's own term that the source does not hold.
 */
#define TW_TERM_NOT_IN_SOURCE 3

/**
 * The source as the term states it.
 */
#define TW_FIELD_SOURCE 0

/**
 * The candidate that was applied, or else the first.
 */
#define TW_FIELD_TARGET 1

/**
 * The form in the translation; empty unless the term was applied.
 */
#define TW_FIELD_WRITTEN 2

/**
 * `request`, or the glossary's name.
 */
#define TW_FIELD_ORIGIN 3

/**
 * The entry's own id, or empty.
 */
#define TW_FIELD_ID 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Makes a vocabulary of `count` tokens. `pieces` are their bytes without any word mark, and need not be
 * whole characters; `starts_word` says whether a space stands before each. A token with neither, such as
 * padding, is never written. `end` is the id of EOS.
 */
tw_status tw_vocabulary_new(const tw_text *pieces,
                            const bool *starts_word,
                            size_t count,
                            uint32_t end,
                            tw_vocabulary **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_vocabulary_free(tw_vocabulary *vocabulary);

/**
 * Makes an editor. `method` is `TW_METHOD_GUIDED`, or either output method for the paper's Editor. Alignment
 * rows have `source_length` weights, of which `text` are the sentence's own, without a prompt or EOS.
 */
tw_status tw_editor_new(const tw_vocabulary *vocabulary,
                        tw_method method,
                        size_t source_length,
                        tw_span text,
                        tw_editor **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_editor_free(tw_editor *editor);

/**
 * Before the first step: adds a term for some source positions, with `count` candidates. Each is its tokens
 * as they follow a space. A sentence takes 128 constraints of 64 candidates.
 */
tw_status tw_editor_add_constraint(tw_editor *editor,
                                   tw_span source,
                                   const tw_tokens *candidates,
                                   size_t count);

/**
 * Before the first step: bans a word or phrase as a whole word, in any letter case.
 */
tw_status tw_editor_forbid(tw_editor *editor, tw_text word);

/**
 * From this many target tokens on, only missing terms and EOS are offered. Leave room for them.
 */
tw_status tw_editor_set_length_limit(tw_editor *editor, size_t tokens);

/**
 * Rewrites one hypothesis's next-token log-probabilities in place. What may not follow, and all but the
 * model's best 128 tokens, get minus infinity.
 *
 * `ahead` is the alignment of the token to come (ATT-OUTPUT or an EAM). `behind` may be NULL; it is that of
 * the token just read (ATT-INPUT), and makes `TW_METHOD_GUIDED` much surer.
 */
tw_status tw_editor_revise(tw_editor *editor,
                           size_t hypothesis,
                           const float *ahead,
                           const float *behind,
                           size_t source_length,
                           float *scores,
                           size_t vocabulary_size);

/**
 * Whether the last `tw_editor_revise` left EOS open to a hypothesis.
 */
tw_status tw_editor_may_end(const tw_editor *editor, size_t hypothesis, bool *out);

/**
 * Replaces the beam: new hypothesis `i` is the old one `parents[i]` followed by `tokens[i]`. Leave out those
 * that end. A token that the Editor did not offer is an error, which changes nothing.
 */
tw_status tw_editor_advance(tw_editor *editor, const size_t *parents, const uint32_t *tokens, size_t count);

/**
 * How many constraints a hypothesis has written whole.
 */
tw_status tw_editor_placement_count(const tw_editor *editor, size_t hypothesis, size_t *out);

/**
 * One of them, in the order in which they were written.
 */
tw_status tw_editor_placement(const tw_editor *editor, size_t hypothesis, size_t index, tw_placement *out);

/**
 * Maps a file that `termweave etm train` wrote. While it is in use, the file may be replaced or deleted
 * but not changed in place.
 */
tw_status tw_etm_open(tw_text path, tw_etm **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_etm_free(tw_etm *etm);

/**
 * Scores a whole sentence pair with its `count` links.
 */
tw_status tw_etm_score(const tw_etm *etm,
                       tw_text source,
                       tw_text target,
                       const tw_word_link *links,
                       size_t count,
                       tw_etm_scores *out);

/**
 * Prepares a phrase pair. Its `count` links number the words of the phrase, not of a sentence.
 */
tw_status tw_etm_phrase_new(const tw_etm *etm,
                            tw_text source,
                            tw_text target,
                            const tw_word_link *links,
                            size_t count,
                            tw_etm_phrase **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_etm_phrase_free(tw_etm_phrase *phrase);

/**
 * The scores of the phrase without any context, for future costs. The two reverse scores are exact.
 */
tw_status tw_etm_phrase_estimate(const tw_etm_phrase *phrase, tw_etm_scores *out);

/**
 * Prepares a source sentence for decoding.
 */
tw_status tw_etm_sentence_new(const tw_etm *etm, tw_text source, tw_etm_sentence **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_etm_sentence_free(tw_etm_sentence *sentence);

/**
 * Scores `phrase` as the next one after `state`, its source side standing at white-space word `start`.
 */
tw_status tw_etm_sentence_extend(const tw_etm_sentence *sentence,
                                 tw_etm_state state,
                                 const tw_etm_phrase *phrase,
                                 size_t start,
                                 tw_etm_step *out);

/**
 * Scores the end of the sentence. Add it once, when a hypothesis covers the whole source.
 */
tw_status tw_etm_sentence_finish(const tw_etm_sentence *sentence, tw_etm_state state, tw_etm_scores *out);

/**
 * The format that the extension of `path` stands for, or `TW_UNSUPPORTED`. The file is not opened.
 */
tw_status tw_file_format_of(tw_text path, tw_file_format *out);

/**
 * Makes options for a file of this format.
 */
tw_status tw_file_options_new(tw_file_format format, tw_file_options **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_file_options_free(tw_file_options *options);

/**
 * Copies the bytes of the file's translation so far. Translating brings that up to date, and checking compares
 * the two.
 */
tw_status tw_file_options_set_translated(tw_file_options *options,
                                         const uint8_t *bytes,
                                         size_t length);

/**
 * Copies the record that came with that translation. Without it, a changed source is noticed only in a bilingual
 * file, and every translation counts as a person's.
 */
tw_status tw_file_options_set_record(tw_file_options *options,
                                     const uint8_t *bytes,
                                     size_t length);

/**
 * Whether translating replaces the translations that exist. XLIFF's approved ones stay.
 */
tw_status tw_file_options_set_overwrite(tw_file_options *options, bool overwrite);

/**
 * Names a folder with lexicons and dictionaries, which give the forms of terms to a check without a model.
 */
tw_status tw_file_options_set_lexicons(tw_file_options *options, tw_text folder);

/**
 * Whether checking rewrites the units whose terms are wrong, which takes a model.
 */
tw_status tw_file_options_set_fix(tw_file_options *options, bool fix);

/**
 * Translates the units of a file that have no translation or a stale one, and leaves all its other bytes as they are.
 * `request` gives the languages, the terms and the settings; its text and its markup are not used, and its progress
 * counts units. A unit that fails stays as it was, and the call still succeeds.
 */
tw_status tw_translate_file(const tw_model *model,
                            const uint8_t *bytes,
                            size_t length,
                            const tw_request *request,
                            const tw_file_options *options,
                            tw_file_result **out);

/**
 * Checks a bilingual file, or a source file against the translation in `options`. The findings are the warnings of
 * each unit's translation. `model` may be NULL. With one, its lexicon gives the forms of terms, and a finding of a
 * missing term says what stands in its place.
 */
tw_status tw_check_file(const tw_model *model,
                        const uint8_t *bytes,
                        size_t length,
                        const tw_request *request,
                        const tw_file_options *options,
                        tw_file_result **out);

/**
 * Adds the translations of a bilingual file to a memory, or those of the translation in `options`, and gives their
 * number. Drafts and plural forms are left out. With the record, so is what termweave has written, and what
 * translates an earlier source.
 */
tw_status tw_memory_add_file(const tw_memory *memory,
                             const uint8_t *bytes,
                             size_t length,
                             const tw_file_options *options,
                             size_t *out);

/**
 * Frees it. NULL is allowed.
 */
void tw_file_result_free(tw_file_result *result);

/**
 * The file with its translations. It is in its own encoding, so it need not be UTF-8 and may hold NULs.
 */
tw_status tw_file_result_bytes(const tw_file_result *result, tw_text *out);

/**
 * The record that the next call for this translation takes. Store it with the file: it may hold a person's text that
 * the file no longer has. It is empty if there is nothing to record.
 */
tw_status tw_file_result_record_bytes(const tw_file_result *result,
                                      tw_text *out);

/**
 * How many warnings concern the whole file.
 */
tw_status tw_file_result_warning_count(const tw_file_result *result, size_t *out);

/**
 * One of them, such as a guess at the file's encoding.
 */
tw_status tw_file_result_warning(const tw_file_result *result, size_t index, tw_text *out);

/**
 * How many units it has. Each plural form and each segment is one.
 */
tw_status tw_file_result_unit_count(const tw_file_result *result, size_t *out);

/**
 * One of a unit's texts.
 */
tw_status tw_file_result_unit_text(const tw_file_result *result,
                                   size_t index,
                                   tw_unit_field field,
                                   tw_text *out);

/**
 * Its line in the result's bytes, from 1, or 0 if they lack the unit.
 */
tw_status tw_file_result_unit_line(const tw_file_result *result, size_t index, size_t *out);

/**
 * What was done with it.
 */
tw_status tw_file_result_unit_status(const tw_file_result *result, size_t index, tw_unit_status *out);

/**
 * Its translation with its terms and its warnings or findings, for the caller to free.
 */
tw_status tw_file_result_unit_translation(const tw_file_result *result, size_t index, tw_translation **out);

/**
 * Makes options for a language pair, which is picked from multilingual files.
 */
tw_status tw_glossary_options_new(tw_text from, tw_text to, tw_glossary_options **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_glossary_options_free(tw_glossary_options *options);

/**
 * Sets the name that term reports give as the origin. The default is the file's.
 */
tw_status tw_glossary_options_set_name(tw_glossary_options *options, tw_text name);

/**
 * Names the file's encoding, such as `windows-1250`. By default it is detected.
 */
tw_status tw_glossary_options_set_encoding(tw_glossary_options *options, tw_text label);

/**
 * Names the one character that parts the cells of a table. By default it is detected.
 */
tw_status tw_glossary_options_set_separator(tw_glossary_options *options, tw_text separator);

/**
 * Sets whether deprecated targets are forbidden where their source occurs. By default they are just not used.
 */
tw_status tw_glossary_options_set_forbid_deprecated(tw_glossary_options *options, bool forbid);

/**
 * As `tw_term_set_case_sensitive`, for entries that do not say.
 */
tw_status tw_glossary_options_set_case_sensitive(tw_glossary_options *options, bool case_sensitive);

/**
 * As `tw_term_set_stemmed`, for entries that do not say.
 */
tw_status tw_glossary_options_set_stemmed(tw_glossary_options *options, bool stemmed);

/**
 * As `tw_term_set_required`, for entries that do not say.
 */
tw_status tw_glossary_options_set_required(tw_glossary_options *options, bool required);

/**
 * Reads a TBX, CSV or TSV file.
 */
tw_status tw_glossary_from_file(tw_text path, const tw_glossary_options *options, tw_glossary **out);

/**
 * Reads the bytes of such a file, in any encoding.
 */
tw_status tw_glossary_from_bytes(const uint8_t *bytes,
                                 size_t length,
                                 const tw_glossary_options *options,
                                 tw_glossary **out);

/**
 * Makes a glossary of `count` terms.
 */
tw_status tw_glossary_from_terms(const tw_term *const *terms,
                                 size_t count,
                                 const tw_glossary_options *options,
                                 tw_glossary **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_glossary_free(tw_glossary *glossary);

/**
 * A figure about what was read.
 */
tw_status tw_glossary_count(const tw_glossary *glossary, tw_glossary_figure figure, size_t *out);

/**
 * One warning.
 */
tw_status tw_glossary_warning(const tw_glossary *glossary, size_t index, tw_text *out);

/**
 * The release of the loaded library, such as `0.1.0`. The text is static.
 */
const char *tw_version(void);

/**
 * The `TW_ABI_VERSION` of the loaded library.
 */
uint32_t tw_abi_version(void);

/**
 * Sets the process's log callback, or with NULL removes it. Once this returns, the previous one is no
 * longer called.
 */
tw_status tw_set_log_callback(tw_log_callback callback, void *user_data);

/**
 * Frees it. NULL is allowed.
 */
void tw_links_free(tw_links *links);

/**
 * How many links there are.
 */
tw_status tw_links_count(const tw_links *links, size_t *out);

/**
 * One link.
 */
tw_status tw_links_get(const tw_links *links, size_t index, tw_link *out);

/**
 * Makes options for a language pair, which is picked from multilingual files.
 */
tw_status tw_memory_options_new(tw_text from, tw_text to, tw_memory_options **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_memory_options_free(tw_memory_options *options);

/**
 * Sets the origin that matches report. The default is the file's name.
 */
tw_status tw_memory_options_set_name(tw_memory_options *options, tw_text name);

/**
 * Names the file's encoding, such as `windows-1250`. By default it is the declared one, or detected.
 */
tw_status tw_memory_options_set_encoding(tw_memory_options *options, tw_text label);

/**
 * Adds the scores of the ETM that `termweave memory train` wrote to the search. Its weights lie beside it.
 */
tw_status tw_memory_options_set_etm(tw_memory_options *options, tw_text path);

/**
 * Makes a memory without units.
 */
tw_status tw_memory_new(const tw_memory_options *options, tw_memory **out);

/**
 * Reads TMX, PO, XLIFF, a table of two columns, or what `tw_memory_save` wrote.
 */
tw_status tw_memory_from_file(tw_text path, const tw_memory_options *options, tw_memory **out);

/**
 * Reads the bytes of such a file, in any encoding.
 */
tw_status tw_memory_from_bytes(const uint8_t *bytes,
                               size_t length,
                               const tw_memory_options *options,
                               tw_memory **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_memory_free(tw_memory *memory);

/**
 * Adds a pair, which beats any earlier one with the same source. Every later call uses it. The texts are as a
 * request and its translation have them, with any markup. `id` may be empty.
 */
tw_status tw_memory_add(const tw_memory *memory, tw_text source, tw_text target, tw_text id);

/**
 * Writes all units to a file of termweave's own format, whole or not at all. What others have saved there stays, and
 * a file of another format is an error.
 */
tw_status tw_memory_save(const tw_memory *memory,
                         tw_text path);

/**
 * A figure about what it holds and what was left out.
 */
tw_status tw_memory_count(const tw_memory *memory, tw_memory_figure figure, size_t *out);

/**
 * One warning.
 */
tw_status tw_memory_warning(const tw_memory *memory, size_t index, tw_text *out);

/**
 * Makes a model folder from a Hugging Face checkpoint on disk. `folder` must not exist, or be empty, and
 * appears whole or not at all. `options` may be NULL.
 */
tw_status tw_import(tw_text checkpoint, tw_text folder, const tw_options *options);

/**
 * Loads a model folder, without touching the network. `options` may be NULL.
 */
tw_status tw_model_load(tw_text folder, const tw_options *options, tw_model **out);

/**
 * Loads two model folders that translate through English: `first` into it, and `second` out of it. The two
 * together translate, but cannot align or score. `options` may be NULL.
 */
tw_status tw_model_load_through_english(tw_text first,
                                        tw_text second,
                                        const tw_options *options,
                                        tw_model **out);

/**
 * Loads the model for these languages and the options' quality from the user's cache, where `termweave setup`
 * has put it, or else the two that translate through English. This touches no network either. `options` may be NULL.
 */
tw_status tw_model_load_cached(tw_text from,
                               tw_text to,
                               const tw_options *options,
                               tw_model **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_model_free(tw_model *model);

/**
 * The device in use: the CPU or CUDA.
 */
tw_status tw_model_device(const tw_model *model, tw_device *out);

/**
 * The number format in use.
 */
tw_status tw_model_precision(const tw_model *model, tw_precision *out);

/**
 * `TW_OK` if the model translates between these languages; otherwise the message lists what it offers.
 */
tw_status tw_model_check_languages(const tw_model *model, tw_text from, tw_text to);

/**
 * Translates one request. The translation is independent of the model and the request.
 */
tw_status tw_translate(const tw_model *model, const tw_request *request, tw_translation **out);

/**
 * Translates `count` requests together, which is faster and changes no result. Each succeeds or fails
 * alone, as `tw_batch_get` tells.
 */
tw_status tw_translate_batch(const tw_model *model,
                             const tw_request *const *requests,
                             size_t count,
                             tw_batch **out);

/**
 * Returns one request's status and, if that is `TW_OK`, a translation for the caller to free.
 */
tw_status tw_batch_get(const tw_batch *batch, size_t index, tw_translation **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_batch_free(tw_batch *batch);

/**
 * Makes the default options.
 */
tw_status tw_options_new(tw_options **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_options_free(tw_options *options);

/**
 * Chooses where the model runs.
 */
tw_status tw_options_set_device(tw_options *options, tw_device device);

/**
 * Chooses the GPU. The default is 0.
 */
tw_status tw_options_set_device_id(tw_options *options, uint32_t id);

/**
 * Limits the bytes that the model may take on a GPU, besides CUDA's own. Batches are made small enough for that.
 */
tw_status tw_options_set_device_memory_limit(tw_options *options,
                                             size_t bytes);

/**
 * Chooses the number format.
 */
tw_status tw_options_set_precision(tw_options *options, tw_precision precision);

/**
 * Chooses which model `tw_model_load_cached` takes, and how widely a large one is searched.
 */
tw_status tw_options_set_quality(tw_options *options, tw_quality quality);

/**
 * Turns off every shortcut that can change the output: the shortlist, pruning and early stopping.
 */
tw_status tw_options_set_exact(tw_options *options, bool exact);

/**
 * Sets how many threads one call may use, up to 1,024. The default, 0, is one for each core, up to 8.
 */
tw_status tw_options_set_threads(tw_options *options, size_t threads);

/**
 * Sets the most sentences that a thread translates together, up to 4,096. The default, 0, is 32 on the CPU
 * and 256 on a GPU. At 1, the threads share each multiplication instead.
 */
tw_status tw_options_set_batch_size(tw_options *options, size_t sentences);

/**
 * Names the ONNX Runtime library. Otherwise it is looked for at `ORT_DYLIB_PATH`, beside this library, in
 * the user's cache and, except on Windows, on the system. A process keeps the first one that it loads.
 */
tw_status tw_options_set_runtime(tw_options *options, tw_text path);

/**
 * Aligns a sentence with a given translation. `reverse` may be NULL, or a model for the other direction,
 * whose links are merged in by grow-diag. With `spaced_words`, words are the runs between white space;
 * otherwise punctuation is split off.
 */
tw_status tw_align(const tw_model *model,
                   const tw_model *reverse,
                   tw_text from,
                   tw_text to,
                   tw_text source,
                   tw_text target,
                   tw_align_method method,
                   bool spaced_words,
                   tw_links **out);

/**
 * Scores a given translation of one sentence. Load the model as exact to have the whole vocabulary in the
 * softmax.
 */
tw_status tw_score(const tw_model *model,
                   tw_text from,
                   tw_text to,
                   tw_text source,
                   tw_text target,
                   tw_likelihood *out);

/**
 * Makes a request to translate `text` between two languages, given by codes such as `en` and `de`.
 */
tw_status tw_request_new(tw_text from, tw_text to, tw_text text, tw_request **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_request_free(tw_request *request);

/**
 * Replaces the text, and keeps all else.
 */
tw_status tw_request_set_text(tw_request *request, tw_text text);

/**
 * Adds a term that translates each occurrence of `source` as `target`.
 */
tw_status tw_request_add_term(tw_request *request, tw_text source, tw_text target);

/**
 * Adds a term with more to say, such as several targets.
 */
tw_status tw_request_add_entry(tw_request *request, const tw_term *term);

/**
 * Adds a glossary. The request's own terms beat it, and it beats those added later.
 */
tw_status tw_request_add_glossary(tw_request *request, const tw_glossary *glossary);

/**
 * Adds a translation memory. Where matches are equally good, it beats those added later.
 */
tw_status tw_request_add_memory(tw_request *request, const tw_memory *memory);

/**
 * Bans a word or phrase as a whole word in any letter case, and its inflected forms unless inflection is
 * `TW_INFLECT_NEVER`.
 */
tw_status tw_request_forbid(tw_request *request, tw_text word);

/**
 * Makes the translation begin with these bytes, which may end in the middle of a word. If it has several
 * sentences, each but the last is the whole translation of a source sentence. It cannot be
 * combined with markup.
 */
tw_status tw_request_set_prefix(tw_request *request, tw_text prefix);

/**
 * Chooses how terms are brought in.
 */
tw_status tw_request_set_method(tw_request *request, tw_method method);

/**
 * Sets how many hypotheses the search keeps, from 1 to 64. The default is 5.
 */
tw_status tw_request_set_beam(tw_request *request, size_t beam);

/**
 * Sets how many different translations to return, from 1 to 64. The beam widens to hold them.
 */
tw_status tw_request_set_n_best(tw_request *request, size_t count);

/**
 * Says what sort of text it is.
 */
tw_status tw_request_set_kind(tw_request *request, tw_text_kind kind);

/**
 * Says how the translation addresses its reader.
 */
tw_status tw_request_set_formality(tw_request *request, tw_formality formality);

/**
 * Sets the most characters that the translation should have, without its tags. One that cannot be made to fit gets
 * the warning `too_long`, and is never cut off.
 */
tw_status tw_request_set_max_length(tw_request *request,
                                    size_t characters);

/**
 * Gives plain text in the source language that the model reads before the text, such as the sentence before or a
 * developer's comment. Its translation is not returned, and only its last sentence counts.
 */
tw_status tw_request_set_context(tw_request *request,
                                 tw_text context);

/**
 * Chooses how the text is divided.
 */
tw_status tw_request_set_split(tw_request *request, tw_split split);

/**
 * Chooses which targets are inflected.
 */
tw_status tw_request_set_inflect(tw_request *request, tw_inflect inflect);

/**
 * Says what markup the text has. Its tags come back around the words that they belong to.
 */
tw_status tw_request_set_markup(tw_request *request, tw_markup markup);

/**
 * Says what the program does with the message.
 */
tw_status tw_request_set_message_format(tw_request *request, tw_message_format format);

/**
 * Keeps what a regular expression matches byte for byte, as a placeholder is kept. The syntax is that of
 * Rust's `regex` crate, which is close to RE2's.
 */
tw_status tw_request_keep(tw_request *request, tw_text pattern);

/**
 * Sets whether to return word links too, which takes another short pass of the model.
 */
tw_status tw_request_set_alignment(tw_request *request, bool alignment);

/**
 * Lets another thread stop the translation, which then fails with `TW_CANCELLED`.
 */
tw_status tw_request_set_cancel(tw_request *request, const tw_cancel *cancel);

/**
 * Makes the translation fail with `TW_TIMED_OUT` once this much time has passed since the call began.
 */
tw_status tw_request_set_timeout(tw_request *request, uint64_t milliseconds);

/**
 * Sets the progress callback, or with NULL removes it.
 */
tw_status tw_request_set_progress(tw_request *request, tw_progress_callback callback, void *user_data);

/**
 * Makes a switch that has not been thrown.
 */
tw_status tw_cancel_new(tw_cancel **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_cancel_free(tw_cancel *cancel);

/**
 * Throws the switch, for good. Its requests stop within one decoder step. A text of megabytes adds some milliseconds
 * for each, in which what has been built for it is freed.
 */
tw_status tw_cancel_trigger(const tw_cancel *cancel);

/**
 * Why this thread's last failed call failed: UTF-8, never NULL, and valid until its next failure.
 */
const char *tw_last_error(void);

/**
 * Makes a term that translates each occurrence of `source` as `target`.
 */
tw_status tw_term_new(tw_text source, tw_text target, tw_term **out);

/**
 * Makes a term that is copied as it stands in the text.
 */
tw_status tw_term_new_untranslated(tw_text source, tw_term **out);

/**
 * Frees it. NULL is allowed.
 */
void tw_term_free(tw_term *term);

/**
 * Adds another acceptable target. The model chooses among them.
 */
tw_status tw_term_add_target(tw_term *term, tw_text target);

/**
 * Pins the term to the occurrence at these bytes of the request's text.
 */
tw_status tw_term_set_source_span(tw_term *term, tw_span span);

/**
 * Sets the id that the report gives back.
 */
tw_status tw_term_set_id(tw_term *term, tw_text id);

/**
 * Sets whether case matters in the source. By default it does only in acronyms.
 */
tw_status tw_term_set_case_sensitive(tw_term *term, bool case_sensitive);

/**
 * Sets whether inflected forms of the source match. By default they do in a glossary or with grammar.
 */
tw_status tw_term_set_stemmed(tw_term *term, bool stemmed);

/**
 * Sets whether the term is required, the default, or preferred, which the model may decline.
 */
tw_status tw_term_set_required(tw_term *term, bool required);

/**
 * Sets the word class of the source and of all targets. By default it is guessed.
 */
tw_status tw_term_set_part_of_speech(tw_term *term, tw_part_of_speech part_of_speech);

/**
 * Sets the gender of the target that was added last. By default it is looked up or guessed.
 */
tw_status tw_term_set_gender(tw_term *term, tw_gender gender);

/**
 * Sets a form of the target that was added last, by a name such as `plural`, `genitive` or `participle`.
 * An unknown name is refused when the term is used.
 */
tw_status tw_term_set_form(tw_term *term, tw_text name, tw_text text);

/**
 * Sets whether the target that was added last is itself a plural, as `Kosten` is.
 */
tw_status tw_term_set_plural_only(tw_term *term, bool plural_only);

/**
 * Sets whether the target that was added last is always written as given, as a name is.
 */
tw_status tw_term_set_invariable(tw_term *term, bool invariable);

/**
 * Frees it. NULL is allowed.
 */
void tw_translation_free(tw_translation *translation);

/**
 * How many translations there are: at least 1, and at most the n-best that was asked for.
 */
tw_status tw_translation_count(const tw_translation *translation, size_t *out);

/**
 * The text of a translation. Rank 0 is the best.
 */
tw_status tw_translation_text(const tw_translation *translation, size_t rank, tw_text *out);

/**
 * Its mean score per token: a log-probability, in which terms count as the method scores them.
 */
tw_status tw_translation_score(const tw_translation *translation, size_t rank, float *out);

/**
 * Its confidence from 0 to 1: how likely it is that the translation is not among the model's worst.
 */
tw_status tw_translation_confidence(const tw_translation *translation, size_t rank, float *out);

/**
 * The rows of its term report: one for each occurrence, and then one for each term that was not found.
 */
tw_status tw_translation_term_count(const tw_translation *translation, size_t rank, size_t *out);

/**
 * What became of a row's term.
 */
tw_status tw_translation_term_status(const tw_translation *translation,
                                     size_t rank,
                                     size_t index,
                                     tw_term_status *out);

/**
 * One of a row's texts.
 */
tw_status tw_translation_term_text(const tw_translation *translation,
                                   size_t rank,
                                   size_t index,
                                   tw_term_field field,
                                   tw_text *out);

/**
 * A row's bytes in the request's text. Fails for `TW_TERM_NOT_IN_SOURCE`.
 */
tw_status tw_translation_term_source_span(const tw_translation *translation,
                                          size_t rank,
                                          size_t index,
                                          tw_span *out);

/**
 * A row's bytes in the translation. Fails unless the status is `TW_TERM_APPLIED`.
 */
tw_status tw_translation_term_target_span(const tw_translation *translation,
                                          size_t rank,
                                          size_t index,
                                          tw_span *out);

/**
 * How many warnings the best translation has.
 */
tw_status tw_translation_warning_count(const tw_translation *translation, size_t *out);

/**
 * One warning: something that a reader should check, in plain words.
 */
tw_status tw_translation_warning(const tw_translation *translation, size_t index, tw_text *out);

/**
 * A warning's code, such as `omitted`. Codes never change, but later releases may add some.
 */
tw_status tw_translation_warning_code(const tw_translation *translation, size_t index, tw_text *out);

/**
 * The bytes of the request's text that a warning is about.
 */
tw_status tw_translation_warning_source_span(const tw_translation *translation, size_t index, tw_span *out);

/**
 * The bytes of the best translation that a warning is about.
 */
tw_status tw_translation_warning_target_span(const tw_translation *translation, size_t index, tw_span *out);

/**
 * The best translation's word links, for the caller to free. There are none unless they were asked for.
 */
tw_status tw_translation_links(const tw_translation *translation, tw_links **out);

/**
 * How many matches the memories have: the best for the whole text, or else one for each sentence that has any.
 */
tw_status tw_translation_match_count(const tw_translation *translation,
                                     size_t *out);

/**
 * A match's score from 0 to 100, by word edit distance. Only the same text scores 100.
 */
tw_status tw_translation_match_score(const tw_translation *translation, size_t index, uint32_t *out);

/**
 * One of a match's texts.
 */
tw_status tw_translation_match_text(const tw_translation *translation,
                                    size_t index,
                                    tw_match_field field,
                                    tw_text *out);

/**
 * The bytes of the request's text that it matches.
 */
tw_status tw_translation_match_source_span(const tw_translation *translation, size_t index, tw_span *out);

/**
 * Whether the translation is the stored one, with at most its numbers, placeholders and tags exchanged.
 */
tw_status tw_translation_match_is_reused(const tw_translation *translation, size_t index, bool *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TERMWEAVE_H */
