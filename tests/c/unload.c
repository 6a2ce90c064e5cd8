/* On Windows, FreeLibrary leaves our code mapped, and a process ends although a model's threads are alive.
 *
 *     unload LIBRARY MODEL_FOLDER
 */
#include "plugin.h"

static void stays_mapped_even_if_unused(const char *file) {
    void *library = open_library(file, false);
    CHECK(library && close_library(library));
    CHECK(GetModuleHandleW(system_path(file)) == library);
}

static void leaves_a_model_with_threads(const char *file, const char *folder) {
    void *library = open_library(file, false);
    CHECK(library);
    IMPORT(library, tw_options_new);
    IMPORT(library, tw_options_set_threads);
    IMPORT(library, tw_options_set_batch_size);
    IMPORT(library, tw_model_load);
    tw_options *options;
    tw_model *model;
    CHECK(dynamic_tw_options_new(&options) == TW_OK && dynamic_tw_options_set_threads(options, 3) == TW_OK);
    CHECK(dynamic_tw_options_set_batch_size(options, 1) == TW_OK);
    CHECK(dynamic_tw_model_load(TW_TEXT(folder), options, &model) == TW_OK);
    CHECK(close_library(library));
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    RUN(stays_mapped_even_if_unused, argv[1]);
    RUN(load_translate_unload, argv[1], argv[2]);
    RUN(leaves_a_model_with_threads, argv[1], argv[2]);
    return 0;
}
