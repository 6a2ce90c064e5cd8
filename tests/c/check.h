/* Assertions for the C and C++ tests. They stay on under NDEBUG. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                             \
    do {                                                                             \
        if (!(condition)) {                                                          \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);  \
            exit(1);                                                                 \
        }                                                                            \
    } while (0)

#define RUN(test, ...)              \
    do {                            \
        test(__VA_ARGS__);          \
        printf("ok %s\n", #test);   \
        fflush(stdout);             \
    } while (0)

#endif
