/* Uses an ETM as a C decoder would, and prints its scores for tests/etm_c.rs. Usage: etm MODEL */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "termweave.h"

#define CHECK(condition)                                                                 \
    do {                                                                                 \
        if (!(condition)) {                                                              \
            fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, tw_last_error()); \
            exit(1);                                                                     \
        }                                                                                \
    } while (0)

static tw_text text(const char *string) { return (tw_text){string, TW_NUL_TERMINATED}; }

static void print(tw_etm_scores scores) {
    printf("%.6f %.6f %.6f %.6f\n", scores.eitm, scores.edtm, scores.eitm_reverse, scores.edtm_reverse);
}

int main(int argc, char **argv) {
    const tw_text source = text("ich rufe ja morgen an"), target = text("I will call tomorrow");
    const tw_word_link links[] = {{0, 0}, {1, 2}, {4, 2}, {3, 3}}, tail_links[] = {{0, 0}, {3, 0}, {2, 1}};
    const tw_etm_state start = {{0}}, foreign = {{99, 1}};
    tw_etm *etm = NULL;
    tw_etm_phrase *head = NULL, *tail = NULL;
    tw_etm_sentence *sentence = NULL;
    tw_etm_scores whole, estimate, end;
    tw_etm_step first, second, again;

    CHECK(argc == 2);
    CHECK(tw_etm_open(text(argv[0]), &etm) == TW_INVALID_DATA && etm == NULL);
    CHECK(tw_etm_open(text(argv[1]), &etm) == TW_OK);
    CHECK(tw_etm_score(etm, source, target, links, 4, &whole) == TW_OK);
    CHECK(tw_etm_phrase_new(etm, text("ich"), text("I will"), links, 1, &head) == TW_OK);
    CHECK(tw_etm_phrase_new(etm, text("rufe ja morgen an"), text("call tomorrow"), tail_links, 3, &tail) == TW_OK);
    CHECK(tw_etm_phrase_estimate(tail, &estimate) == TW_OK);
    CHECK(tw_etm_sentence_new(etm, source, &sentence) == TW_OK);

    CHECK(tw_etm_score(etm, source, text("I"), links, 4, &end) == TW_INVALID_DATA);
    CHECK(strstr(tw_last_error(), "link 1-2 is out of range") != NULL);
    CHECK(tw_etm_score(etm, source, target, NULL, 4, &end) == TW_INVALID_ARGUMENT);
    CHECK(tw_etm_score(etm, source, target, links, 4, NULL) == TW_INVALID_ARGUMENT);
    CHECK(tw_etm_score(NULL, source, target, links, 4, &end) == TW_INVALID_ARGUMENT);
    CHECK(tw_etm_score(etm, text("\xFF"), target, NULL, 0, &end) == TW_INVALID_ARGUMENT);
    CHECK(tw_etm_sentence_extend(sentence, start, NULL, 0, &first) == TW_INVALID_ARGUMENT);
    CHECK(tw_etm_sentence_extend(sentence, start, tail, 0, &first) == TW_INVALID_ARGUMENT);
    CHECK(tw_etm_sentence_finish(sentence, foreign, &end) == TW_INVALID_ARGUMENT);

    /* The sentence keeps the model alive. */
    tw_etm_free(etm);
    CHECK(tw_etm_sentence_extend(sentence, start, head, 0, &first) == TW_OK);
    CHECK(tw_etm_sentence_extend(sentence, first.state, tail, 1, &second) == TW_OK);
    CHECK(tw_etm_sentence_finish(sentence, second.state, &end) == TW_OK);
    CHECK(fabs(first.scores.eitm + second.scores.eitm + end.eitm - whole.eitm) < 1e-9);
    CHECK(fabs(first.scores.edtm + second.scores.edtm + end.edtm - whole.edtm) < 1e-9);

    /* Two ways to the same last word can be recombined. */
    CHECK(tw_etm_sentence_extend(sentence, start, tail, 1, &again) == TW_OK);
    CHECK(memcmp(&again.state, &second.state, sizeof(tw_etm_state)) == 0);
    CHECK(memcmp(&first.state, &second.state, sizeof(tw_etm_state)) != 0);

    print(whole);
    print(estimate);
    tw_etm_sentence_free(sentence);
    tw_etm_phrase_free(head);
    tw_etm_phrase_free(tail);
    tw_etm_sentence_free(NULL);
    tw_etm_phrase_free(NULL);
    tw_etm_free(NULL);
    return 0;
}
