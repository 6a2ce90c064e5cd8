// Calls a C function with each argument spoilt in turn, and then as it was given.
#pragma once

#include <termweave.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "check.h"

/// Marks an argument for which no value is wrong, such as a pointer that may be NULL.
template <class T>
struct Any {
    T value;
};
template <class T>
Any(T) -> Any<T>;

template <class T>
struct Argument {
    template <class U>
    Argument(U given) : value(given) {}
    template <class U>
    Argument(Any<U> given) : value(given.value), can_be_wrong(false) {}

    T value;
    bool can_be_wrong = true;
};

template <class T>
std::vector<T> wrong_values() {
    if constexpr (std::is_pointer_v<T>) {
        return {nullptr};
    } else if constexpr (std::is_same_v<T, tw_text>) {
        return {{nullptr, 3}, {nullptr, TW_NUL_TERMINATED}, {"\xff\xfe", 2}, {"\xed\xa0\x80", 3}, {"x", SIZE_MAX - 1}};
    } else if constexpr (std::is_same_v<T, tw_span>) {
        return {{2, 1}, {SIZE_MAX, 0}};
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        return {static_cast<T>(-1), static_cast<T>(-1) / 2, static_cast<T>(1u << 31)};
    } else {
        return {};
    }
}

class Probe {
public:
    static inline int refusals = 0, faults = 0;

    explicit Probe(const char *function) : name_(function) {}

    /// The call as given must return `status`.
    template <class... Parameters, class... Given>
    void run(tw_status status, tw_status (*function)(Parameters...), Given... given) {
        const std::tuple<Argument<Parameters>...> arguments(given...);
        const auto valid = std::apply([](auto... each) { return std::tuple<Parameters...>(each.value...); }, arguments);
        spoil_each(function, arguments, valid, std::index_sequence_for<Parameters...>());
        if (std::apply(function, valid) != status) {
            fault(0, tw_last_error());
            std::exit(1);
        }
    }

    /// For a function whose last parameter is `out`, which only the call that succeeds may write.
    template <class... Parameters, class... Given>
    auto get(tw_status (*function)(Parameters...), Given... given) {
        std::remove_pointer_t<std::tuple_element_t<sizeof...(Given), std::tuple<Parameters...>>> out;
        std::memset(&out, UNWRITTEN, sizeof out);
        out_ = reinterpret_cast<unsigned char *>(&out);
        run(TW_OK, function, given..., &out);
        return out;
    }

private:
    static constexpr unsigned char UNWRITTEN = 0xa5;

    template <class Function, class Arguments, class Values, size_t... Nth>
    void spoil_each(Function function, const Arguments &arguments, const Values &valid, std::index_sequence<Nth...>) {
        ((std::get<Nth>(arguments).can_be_wrong ? spoil<Nth>(function, valid) : void()), ...);
    }

    template <size_t Nth, class Function, class Values>
    void spoil(Function function, Values values) {
        for (const auto wrong : wrong_values<std::tuple_element_t<Nth, Values>>()) {
            std::get<Nth>(values) = wrong;
            leave_stale_message();
            check_refusal(Nth + 1, std::apply(function, values));
        }
    }

    static void leave_stale_message() {
        tw_options *options = nullptr;
        CHECK(tw_options_new(&options) == TW_OK && tw_options_set_device(options, 77777) != TW_OK);
        CHECK(std::strstr(tw_last_error(), "77777"));
        tw_options_free(options);
    }

    void check_refusal(size_t position, tw_status status) {
        refusals++;
        if (status != TW_INVALID_ARGUMENT && status != TW_LIMIT_EXCEEDED) {
            fault(position, status == TW_OK ? "a wrong value was accepted" : tw_last_error());
        } else if (!*tw_last_error() || std::strstr(tw_last_error(), "77777")) {
            fault(position, "no message");
        } else if (out_ && *out_ != UNWRITTEN) {
            fault(position, "`out` was written");
        }
    }

    void fault(size_t position, const char *what) {
        faults++;
        std::fprintf(stderr, "%s, argument %zu: %s\n", name_, position, what);
    }

    const char *name_;
    const unsigned char *out_ = nullptr;
};

#define PROBE(function, ...) Probe(#function).run(TW_OK, function, __VA_ARGS__)
#define PROBE_OUT(function, ...) Probe(#function).get(function, __VA_ARGS__)
#define PROBE_NEW(function) Probe(#function).get(function)
#define FREE(function, handle) (function(handle), function(nullptr))
