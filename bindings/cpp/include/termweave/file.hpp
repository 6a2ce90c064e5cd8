// Translating and checking localization files, from bytes to bytes.
#pragma once

#include "model.hpp"

namespace termweave {

enum class FileFormat : tw_file_format {
    po = TW_FILE_FORMAT_PO,
    xliff = TW_FILE_FORMAT_XLIFF,
    android = TW_FILE_FORMAT_ANDROID,
    json = TW_FILE_FORMAT_JSON,
    arb = TW_FILE_FORMAT_ARB,
    properties = TW_FILE_FORMAT_PROPERTIES,
    markdown = TW_FILE_FORMAT_MARKDOWN,
    html = TW_FILE_FORMAT_HTML,
    text = TW_FILE_FORMAT_TEXT,
    strings = TW_FILE_FORMAT_STRINGS,
    stringsdict = TW_FILE_FORMAT_STRINGSDICT,
    xcstrings = TW_FILE_FORMAT_XCSTRINGS,
    resx = TW_FILE_FORMAT_RESX,
    qt = TW_FILE_FORMAT_QT,
    rails = TW_FILE_FORMAT_RAILS,
    fluent = TW_FILE_FORMAT_FLUENT,
    srt = TW_FILE_FORMAT_SRT,
    vtt = TW_FILE_FORMAT_VTT,
    docx = TW_FILE_FORMAT_DOCX,
    tmx = TW_FILE_FORMAT_TMX,
};

/// The format that a path's extension stands for. It throws if there is none.
inline FileFormat file_format_of(std::string_view path) {
    return static_cast<FileFormat>(detail::fetch<tw_file_format>(tw_file_format_of, path));
}

/// How a file is translated or checked.
class FileOptions : public detail::Handle<tw_file_options, tw_file_options_free> {
public:
    explicit FileOptions(FileFormat format) : Handle(tw_file_options_new, format) {}

    /// The file's translation so far. Translating brings that up to date, and checking compares the two.
    FileOptions &translated(std::string_view bytes) {
        return set(this, tw_file_options_set_translated, detail::bytes_of(bytes), bytes.size());
    }
    /// The record that came with that translation, by which a changed source is noticed.
    FileOptions &record(std::string_view bytes) {
        return set(this, tw_file_options_set_record, detail::bytes_of(bytes), bytes.size());
    }
    /// Whether translating replaces the translations that exist. XLIFF's approved ones stay.
    FileOptions &overwrite(bool on) { return set(this, tw_file_options_set_overwrite, on); }
    /// A folder with lexicons and dictionaries, which give the forms of terms to a check without a model.
    FileOptions &lexicons(std::string_view folder) { return set(this, tw_file_options_set_lexicons, folder); }
    /// Whether checking rewrites the units whose terms are wrong, which takes a model.
    FileOptions &fix(bool on) { return set(this, tw_file_options_set_fix, on); }
};

enum class UnitStatus : tw_unit_status {
    translated = TW_UNIT_TRANSLATED,
    kept = TW_UNIT_KEPT,
    failed = TW_UNIT_FAILED,
    fixed = TW_UNIT_FIXED,
    removed = TW_UNIT_REMOVED,
};

/// One text of a file.
struct UnitReport {
    std::string id;
    /// In the result's bytes, from 1. It is 0 if they lack the unit.
    size_t line;
    std::string source;
    UnitStatus status;
    /// After a check, its warnings are the findings.
    Translation translation;
    /// What the source was, if it has changed since the last translation.
    std::string previous_source;
    /// A person's translation that stood here before, and is now in a note or the record.
    std::string previous_text;
};

struct FileResult {
    /// The file with its translations, in its own encoding.
    std::string bytes;
    std::vector<UnitReport> units;
    /// What concerns the whole file.
    std::vector<std::string> warnings;
    /// To be stored with the file, for the next call.
    std::string record;
};

namespace detail {

template <class Function>
FileResult process_file(Function function, const tw_model *model, std::string_view bytes, const Request &request,
                        const FileOptions &options) {
    const Handle<tw_file_result, tw_file_result_free> owner(
        fetch<tw_file_result *>(function, model, bytes_of(bytes), bytes.size(), request.get(), options.get()));
    const tw_file_result *result = owner.get();
    const auto unit = [&](size_t index) {
        return UnitReport{fetch_string(tw_file_result_unit_text, result, index, TW_FIELD_UNIT_ID),
                          fetch<size_t>(tw_file_result_unit_line, result, index),
                          fetch_string(tw_file_result_unit_text, result, index, TW_FIELD_UNIT_SOURCE),
                          static_cast<UnitStatus>(fetch<tw_unit_status>(tw_file_result_unit_status, result, index)),
                          take_translation(fetch<tw_translation *>(tw_file_result_unit_translation, result, index)),
                          fetch_string(tw_file_result_unit_text, result, index, TW_FIELD_UNIT_PREVIOUS_SOURCE),
                          fetch_string(tw_file_result_unit_text, result, index, TW_FIELD_UNIT_PREVIOUS_TEXT)};
    };
    const auto warning = [&](size_t index) { return fetch_string(tw_file_result_warning, result, index); };
    return {fetch_string(tw_file_result_bytes, result), collect(fetch<size_t>(tw_file_result_unit_count, result), unit),
            collect(fetch<size_t>(tw_file_result_warning_count, result), warning),
            fetch_string(tw_file_result_record_bytes, result)};
}

}  // namespace detail

/// Translates the units that have no translation or a stale one.
/// `request` gives the languages, the terms and the settings.
inline FileResult translate_file(const Model &model, std::string_view bytes, const Request &request,
                                 const FileOptions &options) {
    return detail::process_file(tw_translate_file, model.get(), bytes, request, options);
}

/// Checks a bilingual file, or a source file against the translation in `options`. `model` may be null.
inline FileResult check_file(const Model *model, std::string_view bytes, const Request &request,
                             const FileOptions &options) {
    detail::require(!model || model->get(), "the model was moved from");
    return detail::process_file(tw_check_file, model ? model->get() : nullptr, bytes, request, options);
}

/// Adds people's translations in a bilingual file, or in the translation in `options`, and returns their number.
inline size_t add_file_to_memory(Memory &memory, std::string_view bytes, const FileOptions &options) {
    return detail::fetch<size_t>(tw_memory_add_file, memory.get(), detail::bytes_of(bytes), bytes.size(), options.get());
}

}  // namespace termweave
