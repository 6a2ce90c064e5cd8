// What concerns the whole process.
#pragma once

#include <functional>
#include <mutex>

#include "core.hpp"

namespace termweave {

/// The release of the loaded library, such as `0.1.0`.
inline std::string_view version() noexcept { return tw_version(); }

/// The `TW_ABI_VERSION` of the loaded library.
inline uint32_t abi_version() noexcept { return tw_abi_version(); }

enum class LogLevel : tw_log_level { info = TW_LOG_INFO, warning = TW_LOG_WARNING, error = TW_LOG_ERROR };

/// Runs on any thread, perhaps on several at once, and must not call the library. What it throws is dropped.
using Logger = std::function<void(LogLevel, std::string_view)>;

/// Sets the process's logger; an empty one removes it. Remove it before your own code is unloaded.
inline void set_logger(Logger logger) {
    // Not freed at exit, when other threads may still be logging.
    static Logger *current = nullptr;
    static std::mutex mutex;
    const tw_log_callback forward = [](void *target, tw_log_level level, tw_text message) {
        detail::notify<Logger>(target, static_cast<LogLevel>(level), std::string_view(message.data, message.length));
    };
    auto next = logger ? std::make_unique<Logger>(std::move(logger)) : nullptr;
    const std::lock_guard<std::mutex> lock(mutex);
    detail::check(tw_set_log_callback(next ? forward : nullptr, next.get()));
    delete current;
    current = next.release();
}

}  // namespace termweave
