// Lines, fields and words.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

using Words = std::vector<std::string_view>;

inline void require(bool condition, const char *message) {
    if (!condition) throw std::runtime_error(message);
}

/// The runs of `text` that have none of the `separators`.
inline Words split(std::string_view text, std::string_view separators = " \t\r") {
    Words words;
    for (size_t end = 0, start; (start = text.find_first_not_of(separators, end)) != text.npos;) {
        end = text.find_first_of(separators, start);
        words.push_back(text.substr(start, end - start));
    }
    return words;
}

inline void append(std::string &text, std::string_view word) { text.append(text.empty() ? "" : " ").append(word); }

inline std::string join(Words::const_iterator begin, Words::const_iterator end) {
    std::string text;
    for (; begin != end; ++begin) append(text, *begin);
    return text;
}

inline size_t parse_count(std::string_view word) {
    size_t count = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
    if (error != std::errc() || end != word.data() + word.size()) {
        throw std::runtime_error("`" + std::string(word) + "` is not a whole number");
    }
    return count;
}

inline double parse_number(std::string_view word) {
    const std::string text(word);
    char *end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (*end != '\0' || !std::isfinite(number)) throw std::runtime_error("`" + text + "` is not a finite number");
    return number;
}

inline std::ifstream open_file(const std::string &path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path);
    return file;
}

/// Calls `use` with each line and its number from 0. An error gains the place where it arose.
template <class Use>
void for_each_line(std::istream &input, const std::string &name, Use use) {
    std::string line;
    for (size_t number = 0; std::getline(input, line); number++) {
        try {
            use(line, number);
        } catch (const std::exception &error) {
            throw std::runtime_error(name + ":" + std::to_string(number + 1) + ": " + error.what());
        }
    }
    if (input.bad()) throw std::runtime_error("cannot read " + name);
}
