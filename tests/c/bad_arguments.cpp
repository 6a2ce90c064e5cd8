// Every function answers NULL, invalid UTF-8, wild indices and absurd values with a status and a message.
// tests/abi/check.py fails if a function of the header is missing here.
//
//     bad_arguments MODEL_FOLDER ETM_FILE GLOSSARY_FILE
#include <cmath>

#include "probe.hpp"

const tw_text EN = TW_TEXT("en"), DE = TW_TEXT("de"), VALVE = TW_TEXT("valve"), VENTIL = TW_TEXT("Ventil");
constexpr size_t FIRST = 0, ONE = 1;

tw_term *probe_term() {
    FREE(tw_term_free, PROBE_OUT(tw_term_new_untranslated, VALVE));
    tw_term *term = PROBE_OUT(tw_term_new, VALVE, VENTIL);
    PROBE(tw_term_add_target, term, TW_TEXT("Hahn"));
    PROBE(tw_term_set_id, term, TW_TEXT("7"));
    PROBE(tw_term_set_case_sensitive, term, true);
    PROBE(tw_term_set_stemmed, term, true);
    PROBE(tw_term_set_required, term, true);
    PROBE(tw_term_set_part_of_speech, term, TW_PART_OF_SPEECH_NOUN);
    PROBE(tw_term_set_gender, term, TW_GENDER_MASCULINE);
    PROBE(tw_term_set_form, term, TW_TEXT("plural"), TW_TEXT("Hähne"));
    PROBE(tw_term_set_plural_only, term, false);
    PROBE(tw_term_set_invariable, term, false);
    return term;
}

tw_glossary *probe_glossary(const tw_term *term, const char *file) {
    tw_glossary_options *options = PROBE_OUT(tw_glossary_options_new, EN, DE);
    PROBE(tw_glossary_options_set_name, options, TW_TEXT("pumps"));
    PROBE(tw_glossary_options_set_forbid_deprecated, options, true);
    PROBE(tw_glossary_options_set_case_sensitive, options, false);
    PROBE(tw_glossary_options_set_stemmed, options, true);
    PROBE(tw_glossary_options_set_required, options, true);
    FREE(tw_glossary_free, PROBE_OUT(tw_glossary_from_file, TW_TEXT(file), options));
    FREE(tw_glossary_free, PROBE_OUT(tw_glossary_from_terms, &term, ONE, options));
    PROBE(tw_glossary_options_set_encoding, options, TW_TEXT("utf-8"));
    PROBE(tw_glossary_options_set_separator, options, TW_TEXT("\t"));
    const uint8_t table[] = "en\tde\npump\tPumpe\nno target\n";
    tw_glossary *glossary = PROBE_OUT(tw_glossary_from_bytes, table, sizeof table - 1, options);
    CHECK(PROBE_OUT(tw_glossary_count, glossary, TW_GLOSSARY_PAIRS) == 1);
    PROBE_OUT(tw_glossary_warning, glossary, FIRST);

    const tw_term *hole = nullptr;
    CHECK(tw_glossary_from_terms(&hole, 1, options, &glossary) == TW_INVALID_ARGUMENT);
    FREE(tw_glossary_options_free, options);
    return glossary;
}

tw_request *probe_request(const char *glossary_file) {
    tw_term *term = probe_term();
    tw_glossary *glossary = probe_glossary(term, glossary_file);
    PROBE(tw_term_set_source_span, term, Any{tw_span{9, 14}});  // Checked against the text, below.
    tw_cancel *cancel = PROBE_NEW(tw_cancel_new), *unused = PROBE_NEW(tw_cancel_new);
    PROBE(tw_cancel_trigger, unused);

    tw_request *request = PROBE_OUT(tw_request_new, EN, DE, VALVE);
    PROBE(tw_request_set_text, request, TW_TEXT("Open the valve."));
    PROBE(tw_request_add_entry, request, term);
    PROBE(tw_request_add_term, request, TW_TEXT("absent"), TW_TEXT("abwesend"));
    PROBE(tw_request_add_glossary, request, glossary);
    PROBE(tw_request_forbid, request, TW_TEXT("Klappe"));
    PROBE(tw_request_set_prefix, request, TW_TEXT("Bitte"));
    PROBE(tw_request_set_method, request, TW_METHOD_GUIDED);
    PROBE(tw_request_set_beam, request, ONE);
    PROBE(tw_request_set_n_best, request, ONE);
    PROBE(tw_request_set_kind, request, TW_TEXT_KIND_PROSE);
    PROBE(tw_request_set_formality, request, TW_FORMALITY_AUTO);
    PROBE(tw_request_set_max_length, request, ONE);
    PROBE(tw_request_set_context, request, TW_TEXT("It rains."));
    PROBE(tw_request_set_split, request, TW_SPLIT_NONE);
    PROBE(tw_request_set_inflect, request, TW_INFLECT_NEVER);
    PROBE(tw_request_set_markup, request, TW_MARKUP_NONE);
    PROBE(tw_request_set_message_format, request, TW_MESSAGE_FORMAT_NONE);
    PROBE(tw_request_keep, request, TW_TEXT("PN-[0-9]+"));
    CHECK(tw_request_keep(request, TW_TEXT("(")) == TW_INVALID_ARGUMENT);
    PROBE(tw_request_set_alignment, request, true);
    PROBE(tw_request_set_cancel, request, cancel);
    PROBE(tw_request_set_timeout, request, Any{UINT64_MAX});
    PROBE(tw_request_set_progress, request, Any{nullptr}, Any{nullptr});
    FREE(tw_term_free, term);
    FREE(tw_glossary_free, glossary);
    FREE(tw_cancel_free, cancel);
    FREE(tw_cancel_free, unused);
    return request;
}

tw_model *probe_model(const char *folder) {
    tw_options *options = PROBE_NEW(tw_options_new);
    PROBE(tw_options_set_device, options, TW_DEVICE_CPU);
    PROBE(tw_options_set_device_id, options, Any{0u});
    CHECK(tw_options_set_device_id(options, UINT32_MAX) == TW_INVALID_ARGUMENT);
    PROBE(tw_options_set_device_memory_limit, options, Any{SIZE_MAX});
    PROBE(tw_options_set_precision, options, TW_PRECISION_INT8);
    PROBE(tw_options_set_quality, options, TW_QUALITY_FAST);
    PROBE(tw_options_set_exact, options, false);
    PROBE(tw_options_set_threads, options, ONE);
    PROBE(tw_options_set_batch_size, options, ONE);
    tw_model *model = PROBE_OUT(tw_model_load, TW_TEXT(folder), Any{options});
    PROBE(tw_options_set_runtime, options, TW_TEXT("elsewhere"));
    tw_model *cached = nullptr;
    CHECK(tw_model_load_cached(TW_TEXT("en"), TW_TEXT("tlh"), nullptr, &cached) == TW_IO && !cached);
    CHECK(tw_model_load_through_english(TW_TEXT("absent"), tw_text{nullptr, 3}, options, &cached) ==
          TW_INVALID_ARGUMENT);
    CHECK(tw_model_load_cached(tw_text{nullptr, 3}, TW_TEXT("de"), options, &cached) == TW_INVALID_ARGUMENT);
    CHECK(tw_model_load_cached(TW_TEXT("en"), TW_TEXT("de"), options, nullptr) == TW_INVALID_ARGUMENT);
    Probe("tw_import").run(TW_IO, tw_import, TW_TEXT("no such checkpoint"), TW_TEXT("never made"), Any{nullptr});
    FREE(tw_options_free, options);

    CHECK(PROBE_OUT(tw_model_device, model) == TW_DEVICE_CPU);
    CHECK(PROBE_OUT(tw_model_precision, model) == TW_PRECISION_INT8);
    PROBE(tw_model_check_languages, model, EN, DE);
    CHECK(PROBE_OUT(tw_score, model, EN, DE, VALVE, VENTIL).log_probability < 0);
    FREE(tw_links_free, PROBE_OUT(tw_align, model, Any{nullptr}, EN, DE, VALVE, VENTIL, TW_ALIGN_BEST, true));
    return model;
}

void probe_translation(const tw_model *model, const tw_request *request) {
    tw_batch *batch = PROBE_OUT(tw_translate_batch, model, &request, ONE);
    FREE(tw_translation_free, PROBE_OUT(tw_batch_get, batch, FIRST));
    const tw_request *hole = nullptr;
    CHECK(tw_translate_batch(model, &hole, 1, &batch) == TW_INVALID_ARGUMENT);
    FREE(tw_batch_free, batch);

    tw_translation *result = PROBE_OUT(tw_translate, model, request);
    CHECK(PROBE_OUT(tw_translation_count, result) == 1);
    CHECK(PROBE_OUT(tw_translation_text, result, FIRST).length > 0);
    CHECK(PROBE_OUT(tw_translation_score, result, FIRST) < 0);
    CHECK(PROBE_OUT(tw_translation_term_count, result, FIRST) == 2);
    CHECK(PROBE_OUT(tw_translation_term_status, result, FIRST, FIRST) == TW_TERM_APPLIED);
    CHECK(PROBE_OUT(tw_translation_term_text, result, FIRST, FIRST, TW_FIELD_ID).data[0] == '7');
    CHECK(PROBE_OUT(tw_translation_term_source_span, result, FIRST, FIRST).start == 9);
    PROBE_OUT(tw_translation_term_target_span, result, FIRST, FIRST);
    CHECK(PROBE_OUT(tw_translation_confidence, result, FIRST) > 0);
    tw_text warning;
    tw_span span;
    const size_t warnings = PROBE_OUT(tw_translation_warning_count, result);
    Probe("tw_translation_warning").run(TW_INVALID_ARGUMENT, tw_translation_warning, result, warnings, &warning);
    Probe("tw_translation_warning_code")
        .run(TW_INVALID_ARGUMENT, tw_translation_warning_code, result, warnings, &warning);
    Probe("tw_translation_warning_source_span")
        .run(TW_INVALID_ARGUMENT, tw_translation_warning_source_span, result, warnings, &span);
    Probe("tw_translation_warning_target_span")
        .run(TW_INVALID_ARGUMENT, tw_translation_warning_target_span, result, warnings, &span);

    tw_links *links = PROBE_OUT(tw_translation_links, result);
    CHECK(PROBE_OUT(tw_links_count, links) > 0);
    PROBE_OUT(tw_links_get, links, FIRST);
    FREE(tw_links_free, links);
    FREE(tw_translation_free, result);
}

void probe_file(const tw_model *model) {
    CHECK(PROBE_OUT(tw_file_format_of, TW_TEXT("a.md")) == TW_FILE_FORMAT_MARKDOWN);
    tw_file_options *options = PROBE_OUT(tw_file_options_new, TW_FILE_FORMAT_TEXT);
    const uint8_t source[] = "Open the valve.\n", target[] = "\xD6" "ffnen Sie den gr\xFCnen Hahn.\n";
    PROBE(tw_file_options_set_overwrite, options, true);
    PROBE(tw_file_options_set_fix, options, false);
    PROBE(tw_file_options_set_translated, options, target, sizeof target - 1);
    PROBE(tw_file_options_set_lexicons, options, TW_TEXT("."));
    const uint8_t record[] = "{\"termweave_record\":1}";
    PROBE(tw_file_options_set_record, options, record, sizeof record - 1);
    tw_memory_options *languages = PROBE_OUT(tw_memory_options_new, EN, DE);
    tw_memory *memory = PROBE_OUT(tw_memory_new, languages);
    CHECK(PROBE_OUT(tw_memory_add_file, memory, source, sizeof source - 1, options) == 1);
    tw_memory_free(memory);
    tw_memory_options_free(languages);
    tw_request *request = PROBE_OUT(tw_request_new, EN, DE, TW_TEXT(""));
    FREE(tw_file_result_free, PROBE_OUT(tw_translate_file, model, source, sizeof source - 1, request, options));
    tw_file_result *result = PROBE_OUT(tw_check_file, Any{model}, source, sizeof source - 1, request, options);
    FREE(tw_file_options_free, options);
    tw_request_free(request);

    CHECK(PROBE_OUT(tw_file_result_bytes, result).length == sizeof target - 1);
    CHECK(PROBE_OUT(tw_file_result_warning_count, result) == 1 && PROBE_OUT(tw_file_result_unit_count, result) == 1);
    CHECK(PROBE_OUT(tw_file_result_record_bytes, result).length == 0);
    PROBE_OUT(tw_file_result_warning, result, FIRST);
    PROBE_OUT(tw_file_result_unit_text, result, FIRST, TW_FIELD_UNIT_SOURCE);
    CHECK(PROBE_OUT(tw_file_result_unit_line, result, FIRST) == 1);
    CHECK(PROBE_OUT(tw_file_result_unit_status, result, FIRST) == TW_UNIT_KEPT);
    tw_translation_free(PROBE_OUT(tw_file_result_unit_translation, result, FIRST));
    tw_file_result_free(result);
}

void probe_memory(const tw_model *model) {
    tw_memory_options *options = PROBE_OUT(tw_memory_options_new, EN, DE);
    PROBE(tw_memory_options_set_name, options, TW_TEXT("pumps"));
    PROBE(tw_memory_options_set_encoding, options, TW_TEXT("utf-8"));
    FREE(tw_memory_free, PROBE_OUT(tw_memory_new, options));
    const uint8_t table[] = "pump\tPumpe\nno target\n";
    tw_memory *memory = PROBE_OUT(tw_memory_from_bytes, table, sizeof table - 1, options), *absent;
    Probe("tw_memory_from_file").run(TW_IO, tw_memory_from_file, TW_TEXT("no such memory"), options, &absent);
    Probe("tw_memory_save").run(TW_IO, tw_memory_save, memory, TW_TEXT("no such folder/memory"));
    PROBE(tw_memory_options_set_etm, options, TW_TEXT("no such ETM"));
    CHECK(tw_memory_new(options, &absent) == TW_IO);
    FREE(tw_memory_options_free, options);
    PROBE_OUT(tw_memory_warning, memory, FIRST);
    CHECK(PROBE_OUT(tw_memory_count, memory, TW_MEMORY_UNITS) == 1);
    PROBE(tw_memory_add, memory, VALVE, VENTIL, TW_TEXT("7"));

    tw_request *request = nullptr;
    tw_translation *result = nullptr;
    CHECK(tw_request_new(EN, DE, VALVE, &request) == TW_OK);
    PROBE(tw_request_add_memory, request, memory);
    FREE(tw_memory_free, memory);
    CHECK(tw_translate(model, request, &result) == TW_OK);
    CHECK(PROBE_OUT(tw_translation_match_count, result) == 1);
    CHECK(PROBE_OUT(tw_translation_match_score, result, FIRST) == 100);
    CHECK(PROBE_OUT(tw_translation_match_text, result, FIRST, TW_MATCH_ID).data[0] == '7');
    CHECK(PROBE_OUT(tw_translation_match_source_span, result, FIRST).end == 5);
    CHECK(PROBE_OUT(tw_translation_match_is_reused, result, FIRST));
    tw_translation_free(result);
    tw_request_free(request);
}

void spans_outside_the_text_are_refused(const tw_model *model) {
    for (const tw_span span : {tw_span{0, SIZE_MAX}, {SIZE_MAX, 0}, {5, 4}, {90, 99}, {1, 3}}) {
        tw_term *term = nullptr;
        tw_request *request = nullptr;
        tw_translation *result = nullptr;
        CHECK(tw_term_new(VALVE, VENTIL, &term) == TW_OK && tw_term_set_source_span(term, span) == TW_OK);
        CHECK(tw_request_new(EN, DE, TW_TEXT("Ω valve"), &request) == TW_OK);
        CHECK(tw_request_add_entry(request, term) == TW_OK);
        CHECK(tw_translate(model, request, &result) == TW_INVALID_ARGUMENT);
        tw_request_free(request);
        tw_term_free(term);
    }
}

void probe_editor() {
    const tw_text pieces[] = {TW_TEXT(""), VENTIL};
    const bool starts_word[] = {false, true};
    const uint32_t token = 1, unknown = 99;
    tw_vocabulary *vocabulary = PROBE_OUT(tw_vocabulary_new, pieces, starts_word, size_t{2}, 0u);
    tw_editor *editor = PROBE_OUT(tw_editor_new, vocabulary, TW_METHOD_GUIDED, ONE, tw_span{0, 1});
    FREE(tw_vocabulary_free, vocabulary);

    for (const tw_tokens wrong : {tw_tokens{nullptr, 1}, tw_tokens{&token, 0}, tw_tokens{&unknown, 1}}) {
        CHECK(tw_editor_add_constraint(editor, {0, 1}, &wrong, 1) == TW_INVALID_ARGUMENT);
    }
    const tw_tokens candidate{&token, 1};
    PROBE(tw_editor_add_constraint, editor, tw_span{0, 1}, &candidate, ONE);
    PROBE(tw_editor_forbid, editor, TW_TEXT("Hahn"));
    PROBE(tw_editor_set_length_limit, editor, Any{SIZE_MAX});

    const float attention = 1, not_a_number = NAN;
    float scores[] = {-1, -1};
    CHECK(tw_editor_revise(editor, 0, &not_a_number, nullptr, 1, scores, 2) == TW_INVALID_ARGUMENT);
    PROBE(tw_editor_revise, editor, FIRST, &attention, Any{nullptr}, ONE, scores, size_t{2});
    CHECK(!PROBE_OUT(tw_editor_may_end, editor, FIRST));
    CHECK(tw_editor_advance(editor, &FIRST, &unknown, 1) == TW_INVALID_ARGUMENT);
    CHECK(tw_editor_advance(editor, &ONE, &token, 1) == TW_INVALID_ARGUMENT);
    PROBE(tw_editor_advance, editor, &FIRST, &token, ONE);
    CHECK(PROBE_OUT(tw_editor_placement_count, editor, FIRST) == 1);
    CHECK(PROBE_OUT(tw_editor_placement, editor, FIRST, FIRST).tokens.end == 1);
    FREE(tw_editor_free, editor);
}

void probe_etm(const char *file) {
    const tw_word_link link{0, 0}, outside{0, SIZE_MAX};
    tw_etm *etm = PROBE_OUT(tw_etm_open, TW_TEXT(file));
    tw_etm_scores scores = PROBE_OUT(tw_etm_score, etm, VALVE, VENTIL, &link, ONE);
    CHECK(tw_etm_score(etm, VALVE, VENTIL, &outside, 1, &scores) == TW_INVALID_DATA);
    tw_etm_phrase *phrase = PROBE_OUT(tw_etm_phrase_new, etm, VALVE, VENTIL, &link, ONE);
    tw_etm_sentence *sentence = PROBE_OUT(tw_etm_sentence_new, etm, VALVE);
    FREE(tw_etm_free, etm);

    PROBE_OUT(tw_etm_phrase_estimate, phrase);
    tw_etm_step step = PROBE_OUT(tw_etm_sentence_extend, sentence, tw_etm_state{}, phrase, FIRST);
    PROBE_OUT(tw_etm_sentence_finish, sentence, step.state);
    const tw_etm_state garbage{{UINT64_MAX, UINT64_MAX}};
    CHECK(tw_etm_sentence_extend(sentence, garbage, phrase, 0, &step) == TW_INVALID_ARGUMENT);
    CHECK(tw_etm_sentence_finish(sentence, garbage, &scores) == TW_INVALID_ARGUMENT);
    FREE(tw_etm_phrase_free, phrase);
    FREE(tw_etm_sentence_free, sentence);
}

int main(int argc, char **argv) {
    CHECK(argc == 4);
    CHECK(tw_last_error() && *tw_version() && tw_abi_version() == TW_ABI_VERSION);
    PROBE(tw_set_log_callback, Any{nullptr}, Any{nullptr});
    tw_request *request = probe_request(argv[3]);
    tw_model *model = probe_model(argv[1]);
    probe_translation(model, request);
    probe_file(model);
    probe_memory(model);
    spans_outside_the_text_are_refused(model);
    FREE(tw_request_free, request);
    FREE(tw_model_free, model);
    probe_editor();
    probe_etm(argv[2]);
    std::printf("bad arguments: %d calls, %d faults\n", Probe::refusals, Probe::faults);
    return Probe::faults > 0;
}
