// The worker for C++. drivers.py says what it does.
#include <fstream>
#include <iostream>
#include <sstream>
#include <termweave.hpp>

using namespace termweave;
using Row = std::vector<std::string>;

constexpr size_t BATCH = 1024;

std::vector<Row> read_rows(const std::string &path) {
    std::ifstream file(path);
    std::vector<Row> rows;
    for (std::string line; std::getline(file, line);) {
        Row &row = rows.emplace_back();
        std::istringstream cells(line);
        for (std::string cell; std::getline(cells, cell, '\t');) row.push_back(cell);
    }
    return rows;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const Model model(argv[1], Options().threads(1));
    const std::string folder = argv[2];
    const auto terms = Glossary::from_file(folder + "/terms.tsv", GlossaryOptions("en", "pt"));
    const auto glossary = Glossary::from_file(folder + "/glossary.tsv", GlossaryOptions("en", "pt"));
    const auto memory = Memory::from_file(folder + "/memory.tsv", MemoryOptions("en", "pt"));

    for (std::string feature, manner; std::cin >> feature >> manner;) {
        const auto request_of = [&](const Row &row) {
            Request request("en", "pt", row[0]);
            if (feature == "terms") request.add_term(row[1], row[2]);
            if (feature == "glossary") request.add_glossary(glossary);
            if (feature == "tags") request.markup(Markup::xml);
            if (feature == "memory") request.add_memory(memory);
            return request;
        };
        const auto rows = read_rows(folder + "/rows.tsv");
        std::vector<Request> waiting;
        for (const Row &row : rows) {
            if (feature == "file") {
                translate_file(model, row[0], Request("en", "pt", ""), FileOptions(FileFormat::json));
            } else if (feature == "check") {
                check_file(nullptr, row[0], Request("en", "pt", "").add_glossary(terms),
                           FileOptions(FileFormat::json).translated(row[1]));
            } else if (manner == "singly") {
                model.translate(request_of(row));
            } else {
                waiting.push_back(request_of(row));
                if (waiting.size() < BATCH && &row != &rows.back()) continue;
                const Batch batch = model.translate_batch(waiting);
                for (size_t nth = 0; nth < batch.size(); nth++) batch.at(nth);
                waiting.clear();
            }
        }
        std::cout << rows.size() << std::endl;
    }
}
