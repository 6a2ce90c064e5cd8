/* Translates a sentence with a term, and prints the term report.
 *
 *     make example-c
 */
#include <stdio.h>
#include <termweave.h>

#define TRY(call)                                                  \
    do {                                                           \
        if ((call) != TW_OK) {                                     \
            fprintf(stderr, "termweave: %s\n", tw_last_error());   \
            goto done;                                             \
        }                                                          \
    } while (0)

int main(int argc, char **argv) {
    tw_model *model = NULL;
    tw_request *request = NULL;
    tw_translation *translation = NULL;
    tw_text text;
    float score;
    size_t terms;
    int status = 1;

    if (argc != 2) {
        fprintf(stderr, "usage: %s MODEL_FOLDER\n", argv[0]);
        return 2;
    }
    TRY(tw_model_load(TW_TEXT(argv[1]), NULL, &model));
    TRY(tw_request_new(TW_TEXT("en"), TW_TEXT("de"), TW_TEXT("The pump stops when the relief valve opens."), &request));
    TRY(tw_request_add_term(request, TW_TEXT("relief valve"), TW_TEXT("Überdruckventil")));
    TRY(tw_translate(model, request, &translation));

    TRY(tw_translation_text(translation, 0, &text));
    TRY(tw_translation_score(translation, 0, &score));
    printf("%s\nscore %.2f\n", text.data, score);

    TRY(tw_translation_term_count(translation, 0, &terms));
    for (size_t i = 0; i < terms; i++) {
        tw_term_status outcome;
        tw_span span;
        TRY(tw_translation_term_status(translation, 0, i, &outcome));
        if (outcome == TW_TERM_APPLIED) {
            TRY(tw_translation_term_target_span(translation, 0, i, &span));
            printf("%.*s stands at byte %zu\n", (int)(span.end - span.start), text.data + span.start, span.start);
        }
    }
    status = 0;

done:
    tw_translation_free(translation);
    tw_request_free(request);
    tw_model_free(model);
    return status;
}
