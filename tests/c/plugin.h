/* Uses termweave as a host uses a plug-in: through dlopen, without linking it. */
#ifndef PLUGIN_H
#define PLUGIN_H

#include <string.h>
#include <termweave.h>

#include "check.h"
#include "system.h"

/* ISO C has no cast from an object pointer to a function pointer. */
#define LOOK_UP(library, name, variable)              \
    do {                                              \
        void *symbol = symbol_of(library, name);      \
        CHECK(symbol);                                \
        memcpy(&variable, &symbol, sizeof symbol);    \
    } while (0)

#define IMPORT(library, function)            \
    __typeof__(function) *dynamic_##function; \
    LOOK_UP(library, #function, dynamic_##function)

static void load_translate_unload(const char *library_file, const char *folder) {
    void *library = open_library(library_file, false);
    CHECK(library);
    IMPORT(library, tw_model_load);
    IMPORT(library, tw_model_free);
    IMPORT(library, tw_request_new);
    IMPORT(library, tw_request_free);
    IMPORT(library, tw_translate);
    IMPORT(library, tw_translation_text);
    IMPORT(library, tw_translation_free);

    tw_model *model;
    tw_request *request;
    tw_translation *translation;
    tw_text text;
    CHECK(dynamic_tw_model_load(TW_TEXT(folder), NULL, &model) == TW_OK);
    CHECK(dynamic_tw_request_new(TW_TEXT("en"), TW_TEXT("de"), TW_TEXT("The house."), &request) == TW_OK);
    CHECK(dynamic_tw_translate(model, request, &translation) == TW_OK);
    CHECK(dynamic_tw_translation_text(translation, 0, &text) == TW_OK && strstr(text.data, "Haus"));
    /* A failure leaves a message in thread-local storage, whose destructor runs after dlclose. */
    CHECK(dynamic_tw_translation_text(translation, 9, &text) == TW_INVALID_ARGUMENT);
    dynamic_tw_translation_free(translation);
    dynamic_tw_request_free(request);
    dynamic_tw_model_free(model);
    CHECK(close_library(library));
}

#endif
