/* A host may call dlclose on us and load us again, also from a thread that ends afterwards.
 *
 *     reload LIBRARY MODEL_FOLDER
 */
#include <pthread.h>

#include "plugin.h"

static void *one_round(void *arguments) {
    char **argv = arguments;
    RUN(load_translate_unload, argv[1], argv[2]);
    return NULL;
}

int main(int argc, char **argv) {
    pthread_t thread;
    CHECK(argc == 3);
    CHECK(pthread_create(&thread, NULL, one_round, argv) == 0 && pthread_join(thread, NULL) == 0);
    one_round(argv);
    one_round(argv);
    return 0;
}
