// Loading and running a model.
#pragma once

#include "request.hpp"
#include "translation.hpp"

namespace termweave {

enum class Device : tw_device { automatic = TW_DEVICE_AUTO, cpu = TW_DEVICE_CPU, cuda = TW_DEVICE_CUDA };
enum class Precision : tw_precision { int8 = TW_PRECISION_INT8, f16 = TW_PRECISION_F16, f32 = TW_PRECISION_F32 };
enum class Quality : tw_quality { fast = TW_QUALITY_FAST, balanced = TW_QUALITY_BALANCED, best = TW_QUALITY_BEST };

enum class AlignMethod : tw_align_method {
    best = TW_ALIGN_BEST,
    eam_input = TW_ALIGN_EAM_INPUT,
    eam_output = TW_ALIGN_EAM_OUTPUT,
    att_input = TW_ALIGN_ATT_INPUT,
    att_output = TW_ALIGN_ATT_OUTPUT,
};

/// How a model is loaded and run.
class Options : public detail::Handle<tw_options, tw_options_free> {
public:
    Options() : Handle(tw_options_new) {}

    Options &device(Device value) { return set(this, tw_options_set_device, value); }
    Options &device_id(uint32_t id) { return set(this, tw_options_set_device_id, id); }
    /// The bytes that the model may take on a GPU. Batches are made small enough for that.
    Options &device_memory_limit(size_t bytes) { return set(this, tw_options_set_device_memory_limit, bytes); }
    Options &precision(Precision value) { return set(this, tw_options_set_precision, value); }
    /// Which model `Model::cached` takes, and how widely a large one is searched.
    Options &quality(Quality value) { return set(this, tw_options_set_quality, value); }
    /// Turns off every shortcut that can change the output.
    Options &exact(bool on) { return set(this, tw_options_set_exact, on); }
    /// How many threads one call may use.
    Options &threads(size_t count) { return set(this, tw_options_set_threads, count); }
    /// The most sentences that a thread translates together.
    Options &batch_size(size_t sentences) { return set(this, tw_options_set_batch_size, sentences); }
    /// The ONNX Runtime library. A process keeps the first one that it loads.
    Options &runtime(std::string_view path) { return set(this, tw_options_set_runtime, path); }
};

/// A sentence and a given translation of it.
struct SentencePair {
    std::string_view from, to, source, target;
};

class Model;

struct AlignOptions {
    AlignMethod method = AlignMethod::best;
    /// Words are the runs between white space; otherwise punctuation is split off.
    bool spaced_words = false;
    /// A model for the other direction, whose links are merged in.
    const Model *reverse = nullptr;
};

/// A `log_probability`, and the number of `tokens` that it is summed over.
using Likelihood = tw_likelihood;

/// A loaded model. Any number of threads may use it at once.
class Model : public detail::Handle<tw_model, tw_model_free> {
public:
    /// Loads a model folder, without touching the network.
    explicit Model(std::string_view folder, const Options &options = Options())
        : Handle(tw_model_load, folder, options.get()) {}

    /// Loads the model for two languages and the options' quality, which `termweave setup` has fetched.
    static Model cached(std::string_view from, std::string_view to, const Options &options = Options()) {
        return Model(tw_model_load_cached, from, to, options);
    }

    /// Loads two model folders that translate through English: the first into it, and the second out of it.
    static Model through_english(std::string_view first, std::string_view second, const Options &options = Options()) {
        return Model(tw_model_load_through_english, first, second, options);
    }

    Device device() const { return static_cast<Device>(detail::fetch<tw_device>(tw_model_device, get())); }

    Precision precision() const {
        return static_cast<Precision>(detail::fetch<tw_precision>(tw_model_precision, get()));
    }

    /// Throws an error that lists the model's language pairs, unless this is one of them.
    void check_languages(std::string_view from, std::string_view to) const {
        detail::call(tw_model_check_languages, get(), from, to);
    }

    Translation translate(const Request &request) const {
        return detail::take_translation(detail::fetch<tw_translation *>(tw_translate, get(), request.get()));
    }

    /// Translates requests together, which is faster and changes no result.
    Batch translate_batch(const std::vector<Request> &requests) const {
        return Batch(get(), detail::collect(requests.size(), [&](size_t index) { return requests[index].get(); }));
    }

    Likelihood score(const SentencePair &pair) const {
        return detail::fetch<Likelihood>(tw_score, get(), pair.from, pair.to, pair.source, pair.target);
    }

    std::vector<Link> align(const SentencePair &pair, const AlignOptions &how = {}) const {
        const tw_model *reverse = how.reverse ? how.reverse->get() : nullptr;
        detail::require(reverse || !how.reverse, "the reverse model was moved from");
        return detail::take_links(detail::fetch<tw_links *>(tw_align, get(), reverse, pair.from, pair.to, pair.source,
                                                            pair.target, how.method, how.spaced_words));
    }

private:
    Model(decltype(tw_model_load_cached) *load, std::string_view first, std::string_view second, const Options &options)
        : Handle(load, first, second, options.get()) {}
};

/// Makes a model folder from a Hugging Face checkpoint on disk.
inline void import_model(std::string_view checkpoint, std::string_view folder, const Options &options = Options()) {
    detail::call(tw_import, checkpoint, folder, options.get());
}

}  // namespace termweave
