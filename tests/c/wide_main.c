/* Gives a host on Windows its arguments in UTF-8, without changing the code page of the process. */
#include <windows.h>

#include "check.h"

int main(int argc, char **argv);

int wmain(int argc, wchar_t **wide) {
    static char texts[8][4096], *argv[9];
    CHECK(argc <= 8);
    for (int i = 0; i < argc; i++) {
        argv[i] = texts[i];
        CHECK(WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, texts[i], sizeof texts[i], NULL, NULL));
    }
    return main(argc, argv);
}
