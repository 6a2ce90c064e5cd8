/* Shared libraries and paths, on POSIX systems and on Windows. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

#include "check.h"

#ifdef _WIN32
#include <windows.h>

typedef wchar_t SystemCharacter;

/* The result lasts until the next call. */
static inline const wchar_t *system_path(const char *path) {
    static wchar_t wide[4096];
    CHECK(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, 4096));
    return wide;
}

static inline void *open_library(const char *path, bool shares_its_symbols) {
    (void)shares_its_symbols;
    return LoadLibraryW(system_path(path));
}

static inline void *symbol_of(void *library, const char *name) {
    return (void *)(uintptr_t)GetProcAddress(library, name);
}

static inline bool close_library(void *library) { return FreeLibrary(library); }
#else
#include <dlfcn.h>

typedef char SystemCharacter;

static inline const char *system_path(const char *path) { return path; }

static inline void *open_library(const char *path, bool shares_its_symbols) {
    return dlopen(path, RTLD_NOW | (shares_its_symbols ? RTLD_GLOBAL : RTLD_LOCAL));
}

static inline void *symbol_of(void *library, const char *name) { return dlsym(library, name); }

static inline bool close_library(void *library) { return dlclose(library) == 0; }
#endif

#endif
