/* An allocator that fails on demand, which memory.test.js preloads into the server. It needs glibc.
 * The test controls it through counters in a shared file, whose path is in FAILING_COUNTERS. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");
void real_free(void *block) __asm__("__libc_free");

static struct counters {
    _Atomic int32_t attempts;    /* allocations attempted so far */
    _Atomic int32_t first, last; /* the range of attempts that fail */
    _Atomic int32_t live;        /* blocks that have not been freed */
} startup_counters, *counters = &startup_counters;

__attribute__((constructor)) static void share_counters(void) {
    const char *path = getenv("FAILING_COUNTERS");
    int file = path ? open(path, O_RDWR) : -1;
    counters = mmap(NULL, sizeof *counters, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (counters == MAP_FAILED)
        abort();
    close(file);
}

static bool should_fail(void) {
    int32_t number = ++counters->attempts;
    if (number < counters->first || number > counters->last)
        return false;
    errno = ENOMEM;
    return true;
}

static void *count_live_block(void *block) {
    counters->live += block != NULL;
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc uses reserved names */
void *malloc(size_t size) {
    return should_fail() ? NULL : count_live_block(real_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return should_fail() ? NULL : count_live_block(real_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    if (!block)
        return malloc(size);
    return should_fail() ? NULL : real_realloc(block, size);
}

void free(void *block) {
    counters->live -= block != NULL;
    real_free(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
