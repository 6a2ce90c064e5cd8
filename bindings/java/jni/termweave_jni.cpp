// The methods of org.termweave.Native, and the callbacks into org.termweave.Upcalls.
#include "marshal.hpp"

namespace {

JavaVM *jvm;
jclass upcalls;
jmethodID upcall_failure, upcall_progress, upcall_log;

/// Runs `body` on a thread that the JVM may not know. Nothing can be thrown through the library.
template <class Body>
void in_java(Body body) {
    JNIEnv *env = nullptr;
    void **slot = reinterpret_cast<void **>(&env);
    const bool is_foreign = jvm->GetEnv(slot, JNI_VERSION_1_8) != JNI_OK;
    if (is_foreign && jvm->AttachCurrentThreadAsDaemon(slot, nullptr) != JNI_OK) return;
    guarded(env, [&] { body(env); });
    env->ExceptionClear();
    if (is_foreign) jvm->DetachCurrentThread();
}

void forward_progress(void *listener, size_t done, size_t total) {
    in_java([&](JNIEnv *env) {
        env->CallStaticVoidMethod(upcalls, upcall_progress, static_cast<jobject>(listener), static_cast<jint>(done),
                                  static_cast<jint>(total));
    });
}

void forward_log(void *, tw_log_level level, tw_text message) {
    in_java([&](JNIEnv *env) {
        const jbyteArray bytes = to_java(env, message);
        env->CallStaticVoidMethod(upcalls, upcall_log, static_cast<jint>(level), bytes);
        env->DeleteLocalRef(bytes);
    });
}

jlong JNICALL set_progress(JNIEnv *env, jclass, jlong request, jobject listener) {
    return guarded(env, [&] {
        const jobject reference = allocated(env->NewGlobalRef(listener));
        const tw_status status =
            tw_request_set_progress(reinterpret_cast<tw_request *>(request), forward_progress, reference);
        if (status != TW_OK) env->DeleteGlobalRef(reference);
        check(env, status);
        return reinterpret_cast<jlong>(reference);
    });
}

void JNICALL release_progress(JNIEnv *env, jclass, jlong reference) {
    env->DeleteGlobalRef(reinterpret_cast<jobject>(reference));
}

void JNICALL set_logging(JNIEnv *env, jclass, jboolean on) {
    guarded(env, [&] { check(env, tw_set_log_callback(on ? forward_log : nullptr, nullptr)); });
}

struct Binding {
    std::string name, signature;
    void *function;
};

template <class Bound>
Binding bind(const char *name, Bound) {
    return {name, Bound::signature(), reinterpret_cast<void *>(Bound::call)};
}

#define BIND(function) bind(#function, method_for<function>(function))

std::vector<Binding> bindings() {
    return {
        {"setProgress", "(JLorg/termweave/ProgressListener;)J", reinterpret_cast<void *>(set_progress)},
        {"releaseProgress", "(J)V", reinterpret_cast<void *>(release_progress)},
        {"setLogging", "(Z)V", reinterpret_cast<void *>(set_logging)},
        BIND(tw_abi_version), BIND(tw_align), BIND(tw_batch_free), BIND(tw_batch_get), BIND(tw_cancel_free),
        BIND(tw_cancel_new), BIND(tw_cancel_trigger), BIND(tw_check_file), BIND(tw_editor_add_constraint),
        BIND(tw_editor_advance), BIND(tw_editor_forbid), BIND(tw_editor_free), BIND(tw_editor_may_end),
        BIND(tw_editor_new), BIND(tw_editor_placement), BIND(tw_editor_placement_count), BIND(tw_editor_revise),
        BIND(tw_editor_set_length_limit), BIND(tw_etm_free), BIND(tw_etm_open), BIND(tw_etm_phrase_estimate),
        BIND(tw_etm_phrase_free), BIND(tw_etm_phrase_new), BIND(tw_etm_score), BIND(tw_etm_sentence_extend),
        BIND(tw_etm_sentence_finish), BIND(tw_etm_sentence_free), BIND(tw_etm_sentence_new), BIND(tw_file_format_of),
        BIND(tw_file_options_free), BIND(tw_file_options_new), BIND(tw_file_options_set_fix),
        BIND(tw_file_options_set_overwrite), BIND(tw_file_options_set_translated), BIND(tw_file_result_bytes),
        BIND(tw_file_result_free), BIND(tw_file_result_unit_count), BIND(tw_file_result_unit_line),
        BIND(tw_file_result_unit_status), BIND(tw_file_result_unit_text), BIND(tw_file_result_unit_translation),
        BIND(tw_file_result_warning), BIND(tw_file_result_warning_count), BIND(tw_glossary_count),
        BIND(tw_glossary_free), BIND(tw_glossary_from_bytes), BIND(tw_glossary_from_file), BIND(tw_glossary_from_terms),
        BIND(tw_glossary_options_free), BIND(tw_glossary_options_new), BIND(tw_glossary_options_set_case_sensitive),
        BIND(tw_glossary_options_set_encoding), BIND(tw_glossary_options_set_forbid_deprecated),
        BIND(tw_glossary_options_set_name), BIND(tw_glossary_options_set_required),
        BIND(tw_glossary_options_set_separator), BIND(tw_glossary_options_set_stemmed), BIND(tw_glossary_warning),
        BIND(tw_import), BIND(tw_links_count), BIND(tw_links_free), BIND(tw_links_get), BIND(tw_memory_add),
        BIND(tw_memory_count), BIND(tw_memory_free), BIND(tw_memory_from_bytes), BIND(tw_memory_from_file),
        BIND(tw_memory_new), BIND(tw_memory_options_free), BIND(tw_memory_options_new),
        BIND(tw_memory_options_set_encoding), BIND(tw_memory_options_set_etm), BIND(tw_memory_options_set_name),
        BIND(tw_memory_save), BIND(tw_memory_warning), BIND(tw_model_check_languages), BIND(tw_model_device),
        BIND(tw_model_free), BIND(tw_model_load), BIND(tw_model_load_cached), BIND(tw_model_precision),
        BIND(tw_options_free), BIND(tw_options_new), BIND(tw_options_set_batch_size), BIND(tw_options_set_device),
        BIND(tw_options_set_device_id), BIND(tw_options_set_device_memory_limit), BIND(tw_options_set_exact),
        BIND(tw_options_set_precision), BIND(tw_options_set_quality), BIND(tw_options_set_runtime),
        BIND(tw_options_set_threads), BIND(tw_request_add_entry), BIND(tw_request_add_glossary),
        BIND(tw_request_add_memory), BIND(tw_request_add_term), BIND(tw_request_forbid), BIND(tw_request_free),
        BIND(tw_request_keep), BIND(tw_request_new), BIND(tw_request_set_alignment), BIND(tw_request_set_beam),
        BIND(tw_request_set_cancel), BIND(tw_request_set_context), BIND(tw_request_set_inflect),
        BIND(tw_request_set_kind), BIND(tw_request_set_markup), BIND(tw_request_set_message_format),
        BIND(tw_request_set_method), BIND(tw_request_set_n_best), BIND(tw_request_set_prefix),
        BIND(tw_request_set_split), BIND(tw_request_set_text), BIND(tw_request_set_timeout), BIND(tw_score),
        BIND(tw_term_add_target), BIND(tw_term_free), BIND(tw_term_new), BIND(tw_term_new_untranslated),
        BIND(tw_term_set_case_sensitive), BIND(tw_term_set_form), BIND(tw_term_set_gender), BIND(tw_term_set_id),
        BIND(tw_term_set_invariable), BIND(tw_term_set_part_of_speech), BIND(tw_term_set_plural_only),
        BIND(tw_term_set_required), BIND(tw_term_set_source_span), BIND(tw_term_set_stemmed), BIND(tw_translate),
        BIND(tw_translate_batch), BIND(tw_translate_file), BIND(tw_translation_confidence), BIND(tw_translation_count),
        BIND(tw_translation_free), BIND(tw_translation_links), BIND(tw_translation_match_count),
        BIND(tw_translation_match_is_reused), BIND(tw_translation_match_score), BIND(tw_translation_match_source_span),
        BIND(tw_translation_match_text), BIND(tw_translation_score), BIND(tw_translation_term_count),
        BIND(tw_translation_term_source_span), BIND(tw_translation_term_status), BIND(tw_translation_term_target_span),
        BIND(tw_translation_term_text), BIND(tw_translation_text), BIND(tw_translation_warning),
        BIND(tw_translation_warning_code), BIND(tw_translation_warning_count), BIND(tw_translation_warning_source_span),
        BIND(tw_translation_warning_target_span), BIND(tw_version), BIND(tw_vocabulary_free), BIND(tw_vocabulary_new),
    };
}

void find_upcalls(JNIEnv *env) {
    upcalls = static_cast<jclass>(allocated(env->NewGlobalRef(allocated(env->FindClass("org/termweave/Upcalls")))));
    upcall_failure = allocated(env->GetStaticMethodID(upcalls, "fail", "(I[B)V"));
    upcall_progress = allocated(env->GetStaticMethodID(upcalls, "progress", "(Lorg/termweave/ProgressListener;II)V"));
    upcall_log = allocated(env->GetStaticMethodID(upcalls, "log", "(I[B)V"));
}

}  // namespace

void throw_status(JNIEnv *env, tw_status status, const char *message) {
    env->CallStaticVoidMethod(upcalls, upcall_failure, static_cast<jint>(status), to_java(env, message));
    throw JavaException();
}

extern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *) {
    JNIEnv *env = nullptr;
    if (vm->GetEnv(reinterpret_cast<void **>(&env), JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
    jvm = vm;
    guarded(env, [&] {
        find_upcalls(env);
        const jclass native = allocated(env->FindClass("org/termweave/Native"));
        for (Binding &binding : bindings()) {
            const JNINativeMethod method{binding.name.data(), binding.signature.data(), binding.function};
            if (env->RegisterNatives(native, &method, 1) != JNI_OK) throw JavaException();
        }
    });
    return JNI_VERSION_1_8;
}
