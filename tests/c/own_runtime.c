/* A host that has its own ONNX Runtime environment and sessions. Neither side disturbs the other.
 *
 *     own_runtime LIBRARY MODEL_FOLDER HOSTS_ONNX_RUNTIME ANY_ONNX_FILE
 */
#include "plugin.h"

/* ONNX Runtime's wheel has no header. Its C API is a table of functions whose places never change. */
enum { CREATE_ENV = 3, CREATE_SESSION = 7, CREATE_OPTIONS = 10 };
enum { RELEASE_ENV = 92, RELEASE_SESSION = 95, RELEASE_OPTIONS = 100 };
enum { API_VERSION = 17, LOG_ERRORS = 3 };
typedef void (*Entry)(void);
typedef void *(*CreateSession)(void *environment, const SystemCharacter *file, void *options, void **session);
typedef struct {
    const Entry *(*get_api)(uint32_t version);
} ApiBase;

static const Entry *api;

static void release(int entry, void *object) { ((void (*)(void *))api[entry])(object); }

static void host_opens_a_session(void *environment, const char *file) {
    void *options, *session;
    CHECK(!((void *(*)(void **))api[CREATE_OPTIONS])(&options));
    CHECK(!((CreateSession)api[CREATE_SESSION])(environment, system_path(file), options, &session));
    release(RELEASE_SESSION, session);
    release(RELEASE_OPTIONS, options);
}

int main(int argc, char **argv) {
    const ApiBase *(*get_base)(void);
    void *runtime, *environment;
    CHECK(argc == 5);
    CHECK(runtime = open_library(argv[3], true));
    LOOK_UP(runtime, "OrtGetApiBase", get_base);
    CHECK(api = get_base()->get_api(API_VERSION));
    CHECK(!((void *(*)(int, const char *, void **))api[CREATE_ENV])(LOG_ERRORS, "host", &environment));

    RUN(host_opens_a_session, environment, argv[4]);
    RUN(load_translate_unload, argv[1], argv[2]);
    RUN(host_opens_a_session, environment, argv[4]);
    release(RELEASE_ENV, environment);
    RUN(load_translate_unload, argv[1], argv[2]);
    return 0;
}
