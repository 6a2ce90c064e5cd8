// Resident memory over 5,000 requests, and how soon a cancelled call returns. Fails if memory grows.
//
//     endurance MODEL_FOLDER
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <future>
#include <termweave.hpp>
#include <thread>

using namespace termweave;
using Clock = std::chrono::steady_clock;

constexpr int REQUESTS = 5000, WARM_UP = 1000, CANCELLATIONS = 100;
constexpr double ALLOWED_GROWTH_MIB = 2;

double resident_mib(const char *kind = "VmRSS:") {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (double kib; word == kind && status >> kib) return kib / 1024;
    }
    throw std::runtime_error("this benchmark needs Linux's /proc");
}

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// No two requests are alike, so a cache that never forgets would show.
bool memory_is_flat(const Model &model) {
    double warm = 0;
    for (int nth = 1; nth <= REQUESTS; nth++) {
        const std::string number = std::to_string(nth);
        Request request("en", "de", "Open <b>valve</b> " + number + ".");
        request.add_term("valve", "Hahn" + number).markup(Markup::xml).beam(2).alignment(nth % 10 == 0);
        model.translate(request.on_progress([](size_t, size_t) {})).terms.at(0).target_span.value();
        if (nth % WARM_UP == 0) {
            std::printf("after %d requests: %.1f MiB, %.1f of it mapped files\n", nth, resident_mib(),
                        resident_mib("RssFile:"));
        }
        if (nth == WARM_UP) warm = resident_mib();
    }
    return resident_mib() - warm < ALLOWED_GROWTH_MIB;
}

/// Cancels at moments spread evenly over a call.
void time_cancellation(const Model &model) {
    const char *source = "The pump stops when the relief valve opens, and starts again when the pressure has fallen.";
    Request request("en", "de", source);
    const std::string target = model.translate(request).text;
    const size_t steps = model.score({"en", "de", source, target}).tokens;
    const auto start = Clock::now();
    for (int round = 0; round < 10; round++) model.translate(request);
    const double call = milliseconds_since(start) / 10;

    std::vector<double> delays;
    for (int nth = 0; nth < CANCELLATIONS; nth++) {
        const Cancel cancel;
        request.cancel_with(cancel);
        auto cancelled_at = std::async(std::launch::async, [&] {
            std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(call * nth / CANCELLATIONS));
            const auto now = Clock::now();
            cancel.trigger();
            return now;
        });
        try {
            model.translate(request);
        } catch (const Error &error) {
            if (error.status() != Status::cancelled) throw;
            delays.push_back(milliseconds_since(cancelled_at.get()));
        }
    }
    std::sort(delays.begin(), delays.end());
    std::printf("a call takes %.1f ms for %zu steps, %.1f ms a step\n", call, steps, call / steps);
    std::printf("%zu cancelled calls returned after: median %.1f ms, 90%% %.1f ms, worst %.1f ms\n", delays.size(),
                delays.at(delays.size() / 2), delays.at(delays.size() * 9 / 10), delays.back());
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    const Model model(argv[1], Options().device(Device::cpu).threads(1));
    const bool is_flat = memory_is_flat(model);
    time_cancellation(model);
    return !is_flat;
}
