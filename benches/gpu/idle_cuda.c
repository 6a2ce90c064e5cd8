/* Takes the place of NVIDIA's libraries and computes nothing, so that ONNX Runtime's real CUDA provider can load and
 * run our graphs without a GPU. It writes a line to stderr for each captured graph, each fault and the peak of memory.
 * dry_run.py adds the functions that only have to succeed. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define REPORT(...) fprintf(stderr, "idle CUDA: " __VA_ARGS__)

enum { HOST_TO_DEVICE = 1, DEVICE_TO_HOST = 2, MOST_ALLOCATIONS = 4096, MOST_THREADS = 1024 };

typedef struct {
    unsigned x, y, z;
} dim3;

static int is_capturing, kernels, products, copies;
static size_t held, peak;
static struct {
    void *start;
    size_t bytes;
} allocations[MOST_ALLOCATIONS];
static _Thread_local dim3 pushed[2];
static _Thread_local void *pushed_stream;
static char handle;

static int not_in_a_capture(const char *what) {
    if (is_capturing) REPORT("fault: %s during a capture\n", what);
    return 0;
}

__attribute__((destructor)) static void report_peak(void) {
    if (peak) REPORT("peak %zu\n", peak);
}

int cudaMalloc(void **start, size_t bytes) {
    /* Without the right to read or write, so that the host cannot touch the device's memory unnoticed. */
    *start = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    for (int nth = 0; nth < MOST_ALLOCATIONS; nth++) {
        if (allocations[nth].start) continue;
        allocations[nth].start = *start;
        allocations[nth].bytes = bytes;
        break;
    }
    held += bytes;
    peak = held > peak ? held : peak;
    return not_in_a_capture("an allocation");
}

int cudaFree(void *start) {
    for (int nth = 0; start && nth < MOST_ALLOCATIONS; nth++) {
        if (allocations[nth].start != start) continue;
        munmap(start, allocations[nth].bytes);
        held -= allocations[nth].bytes;
        allocations[nth].start = NULL;
    }
    return not_in_a_capture("a release of memory");
}

int cudaMallocHost(void **start, size_t bytes) {
    *start = aligned_alloc(256, (bytes + 255) / 256 * 256);
    return not_in_a_capture("an allocation on the host");
}

int cudaFreeHost(void *start) {
    free(start);
    return 0;
}

int cudaMemcpyAsync(void *to, const void *from, size_t bytes, int kind) {
    (void)from;
    copies++;
    if (kind == DEVICE_TO_HOST) memset(to, 0, bytes);
    return kind == HOST_TO_DEVICE || kind == DEVICE_TO_HOST ? not_in_a_capture("a copy from or to the host") : 0;
}

int cudaMemcpy(void *to, const void *from, size_t bytes, int kind) {
    return not_in_a_capture("a blocking copy") + cudaMemcpyAsync(to, from, bytes, kind);
}

int cudaMemsetAsync(void) { return copies++, 0; }
int cudaStreamSynchronize(void) { return not_in_a_capture("a wait for the stream"); }
int cudaDeviceSynchronize(void) { return not_in_a_capture("a wait for the device"); }

int cudaStreamBeginCapture(void) {
    is_capturing = 1;
    kernels = products = copies = 0;
    return 0;
}

int cudaStreamIsCapturing(void *stream, int *status) { return (void)stream, *status = is_capturing, 0; }

int cudaStreamEndCapture(void *stream, void **graph) {
    (void)stream;
    is_capturing = 0;
    *graph = &handle;
    REPORT("captured %d launches, of which %d are products, and %d copies\n", kernels + products, products, copies);
    return 0;
}

int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, void *stream) {
    (void)shared_bytes;
    pushed[0] = grid, pushed[1] = block, pushed_stream = stream;
    return 0;
}

int __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes, void **stream) {
    *grid = pushed[0], *block = pushed[1], *shared_bytes = 0, *stream = pushed_stream;
    return 0;
}

int __cudaLaunchKernel(void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes, void *stream) {
    (void)kernel, (void)arguments, (void)shared_bytes;
    unsigned threads = block.x * block.y * block.z;
    if (!grid.x || !grid.y || !grid.z || !threads || threads > MOST_THREADS) REPORT("fault: an impossible launch\n");
    kernels++;
    return stream ? 0 : not_in_a_capture("a launch on the default stream");
}

int cudaLaunchKernel(void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes, void *stream) {
    return __cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

int cudaLaunchKernelExC(void) { return kernels++, 0; }

/* What the functions of cuBLAS that multiply call. */
int idle_product(void) { return products++, 0; }
/* What those call that make a stream, an event or another handle. */
int idle_handle(void **made) { return *made = &handle, 0; }

int cudaGetDevice(int *id) { return *id = 0, 0; }
int cudaGetDeviceCount(int *count) { return *count = 1, 0; }
int cudaMemGetInfo(size_t *unused, size_t *all) { return *unused = *all = (size_t)80 << 30, 0; }

/* The start of `cudaDeviceProp` in CUDA 13, for an H100. */
int cudaGetDeviceProperties(void *properties) {
    struct {
        char name[256], ids[32];
        size_t memory, shared_bytes;
        int registers, warp;
        size_t pitch;
        int threads, block[3], grid[3];
        size_t constant_bytes;
        int major, minor;
        size_t alignments[2];
        int multiprocessors;
    } known = {"idle", "", (size_t)80 << 30, 49152, 65536, 32, 1u << 31, MOST_THREADS, {1024, 1024, 64},
               {2147483647, 65535, 65535}, 65536, 9, 0, {512, 32}, 132};
    memcpy(properties, &known, sizeof known);
    return 0;
}

/* The driver's own functions, by which termweave lists the GPUs. */
int cuInit(void) { return 0; }
int cuDeviceGetCount(int *count) { return *count = 1, 0; }
int cuDeviceGet(int *device, int id) { return *device = id, 0; }
int cuDeviceGetName(char *name, int bytes) { return snprintf(name, (size_t)bytes, "idle"), 0; }
int cuDeviceTotalMem_v2(size_t *bytes) { return *bytes = (size_t)80 << 30, 0; }
