// What to translate, and how.
#pragma once

#include <chrono>
#include <functional>

#include "glossary.hpp"
#include "memory.hpp"

namespace termweave {

enum class Split : tw_split { sentences = TW_SPLIT_SENTENCES, none = TW_SPLIT_NONE };

enum class TextKind : tw_text_kind {
    automatic = TW_TEXT_KIND_AUTO,
    /// Not `interface`, which is a macro on Windows.
    interface_string = TW_TEXT_KIND_INTERFACE,
    prose = TW_TEXT_KIND_PROSE,
};
enum class Formality : tw_formality {
    automatic = TW_FORMALITY_AUTO,
    formal = TW_FORMALITY_FORMAL,
    informal = TW_FORMALITY_INFORMAL,
};
enum class Inflect : tw_inflect { automatic = TW_INFLECT_AUTO, never = TW_INFLECT_NEVER, always = TW_INFLECT_ALWAYS };
enum class Markup : tw_markup { none = TW_MARKUP_NONE, xml = TW_MARKUP_XML, html = TW_MARKUP_HTML };
enum class MessageFormat : tw_message_format {
    none = TW_MESSAGE_FORMAT_NONE,
    /// Placeholders may change places, and are then numbered.
    printf = TW_MESSAGE_FORMAT_PRINTF,
    /// An apostrophe is written twice, as Java's MessageFormat wants it.
    java = TW_MESSAGE_FORMAT_JAVA,
    /// ICU's MessageFormat: an apostrophe that would quote a brace is written as a typographic one.
    icu = TW_MESSAGE_FORMAT_ICU,
    python = TW_MESSAGE_FORMAT_PYTHON,
    braces = TW_MESSAGE_FORMAT_BRACES,
    qt = TW_MESSAGE_FORMAT_QT,
    ruby = TW_MESSAGE_FORMAT_RUBY,
    i18next = TW_MESSAGE_FORMAT_I18NEXT,
    vue = TW_MESSAGE_FORMAT_VUE,
    laravel = TW_MESSAGE_FORMAT_LARAVEL,
    symfony = TW_MESSAGE_FORMAT_SYMFONY,
    mediawiki = TW_MESSAGE_FORMAT_MEDIAWIKI,
    markdown = TW_MESSAGE_FORMAT_MARKDOWN,
    rst = TW_MESSAGE_FORMAT_RST,
    plain = TW_MESSAGE_FORMAT_PLAIN,
};

/// A switch that stops translations. Any thread may throw it, and a request that has it keeps it alive.
class Cancel : public detail::Handle<tw_cancel, tw_cancel_free> {
public:
    Cancel() : Handle(tw_cancel_new) {}
    /// Its requests fail with `Status::cancelled` within one decoder step, and from then on.
    void trigger() const { detail::call(tw_cancel_trigger, get()); }
};

/// A text with its terms and settings. It copies what it is given, and can be used many times.
class Request : public detail::Handle<tw_request, tw_request_free> {
public:
    /// Told that `done` of `total` sentences are translated, on any of the call's threads. What it throws is
    /// dropped; to stop, trigger a `Cancel`.
    using Progress = std::function<void(size_t done, size_t total)>;

    Request(std::string_view from, std::string_view to, std::string_view source)
        : Handle(tw_request_new, from, to, source) {}

    /// Replaces the text, and keeps all else.
    Request &text(std::string_view source) { return set(this, tw_request_set_text, source); }
    Request &add_term(std::string_view source, std::string_view target) {
        return set(this, tw_request_add_term, source, target);
    }
    Request &add_term(const Term &term) { return set(this, tw_request_add_entry, term.get()); }
    /// The request's own terms beat it, and it beats those added later.
    Request &add_glossary(const Glossary &glossary) { return set(this, tw_request_add_glossary, glossary.get()); }
    /// Where matches are equally good, it beats those added later.
    Request &add_memory(const Memory &memory) { return set(this, tw_request_add_memory, memory.get()); }
    Request &forbid(std::string_view word) { return set(this, tw_request_forbid, word); }
    /// Makes the translation begin with these bytes.
    Request &prefix(std::string_view start) { return set(this, tw_request_set_prefix, start); }
    Request &method(Method value) { return set(this, tw_request_set_method, value); }
    Request &kind(TextKind value) { return set(this, tw_request_set_kind, value); }
    /// What the model reads before the text, such as the sentence before. Its translation is not returned.
    Request &context(std::string_view text) { return set(this, tw_request_set_context, text); }
    Request &formality(Formality value) { return set(this, tw_request_set_formality, value); }
    /// The most characters that the translation should have. One that does not fit gets a warning.
    Request &max_length(size_t characters) { return set(this, tw_request_set_max_length, characters); }
    Request &beam(size_t width) { return set(this, tw_request_set_beam, width); }
    Request &n_best(size_t count) { return set(this, tw_request_set_n_best, count); }
    Request &split(Split value) { return set(this, tw_request_set_split, value); }
    Request &inflect(Inflect value) { return set(this, tw_request_set_inflect, value); }
    Request &markup(Markup value) { return set(this, tw_request_set_markup, value); }
    Request &message_format(MessageFormat value) { return set(this, tw_request_set_message_format, value); }
    /// Keeps what a regular expression matches byte for byte.
    Request &keep(std::string_view pattern) { return set(this, tw_request_keep, pattern); }
    /// Whether to return word links too.
    Request &alignment(bool on) { return set(this, tw_request_set_alignment, on); }
    Request &cancel_with(const Cancel &cancel) { return set(this, tw_request_set_cancel, cancel.get()); }

    /// Counted from the start of each call. One that is negative has passed already.
    Request &timeout(std::chrono::milliseconds limit) {
        return set(this, tw_request_set_timeout, static_cast<uint64_t>(limit.count() < 0 ? 0 : limit.count()));
    }

    /// An empty callback removes it.
    Request &on_progress(Progress callback) {
        auto next = callback ? std::make_unique<Progress>(std::move(callback)) : nullptr;
        const tw_progress_callback forward = detail::notify<Progress, size_t, size_t>;
        detail::check(tw_request_set_progress(get(), next ? forward : nullptr, next.get()));
        progress_ = std::move(next);
        return *this;
    }

private:
    // On the heap, so that its address outlasts a move.
    std::unique_ptr<Progress> progress_;
};

}  // namespace termweave
