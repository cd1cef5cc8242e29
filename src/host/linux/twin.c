/* A twin is a second mapping of a file in memory. */
#include "host/memory_file.h"
#include "host/pages.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __aarch64__
#include <linux/membarrier.h>
#include <sys/syscall.h>
#endif

static void write_constant_function(uint8_t *at, uint8_t result) {
#ifdef __aarch64__
    const uint32_t code[] = {0x52800000U | (uint32_t)result << 5, 0xd65f03c0}; /* mov w0; ret */
#else
    const uint8_t code[] = {0xb8, result, 0, 0, 0, 0xc3}; /* mov eax; ret */
#endif
    memcpy(at, code, sizeof code);
}

/* An emulator, such as QEMU 7 or Valgrind, translates code once, and may not notice that it has
 * changed at another address. It would run a released function in place of the next. */
static bool runs_what_is_rewritten(uint8_t *pages, uint8_t *twin) {
    enum { OFFSET = 64, SIZE = 8 }; /* a sanitizer reads what precedes a function */
    int (*function)(void) = (int (*)(void))(pages + OFFSET);
    bool is_fresh = true;
    for (uint8_t result = 1; result <= 2; result++) {
        write_constant_function(twin + OFFSET, result);
        __builtin___clear_cache((char *)pages + OFFSET, (char *)pages + OFFSET + SIZE);
        is_fresh &= function() == result;
    }
    memset(twin + OFFSET, 0, SIZE);
    return is_fresh;
}

static int make_twin(uint8_t *pages, size_t size, uint8_t **writable) {
    int file = memory_file_new("tenon-jit", size);
    if (file < 0) return errno;
    void *twin = mmap(pages, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED, file, 0);
    if (twin != MAP_FAILED) twin = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    int error = twin == MAP_FAILED ? errno : 0;
    close(file);
    if (error) return error;
    if (!runs_what_is_rewritten(pages, twin)) {
        munmap(twin, size);
        return ENOTSUP;
    }
    *writable = twin;
    return 0;
}

int pages_map_twinned(Twinned *pages) {
    uint8_t *mapped = NULL;
    size_t size = pages->code_size + pages->data_size;
    int error = pages_map(&mapped, size, 0);
    if (error) return error;
    if ((error = make_twin(mapped, pages->code_size, &pages->twin))) {
        pages_unmap(mapped, size);
        return error;
    }
    pages->code = mapped;
    pages->data = mapped + pages->code_size;
    return 0;
}

void pages_unmap_twinned(const Twinned *pages) {
    pages_unmap(pages->code, pages->code_size + pages->data_size);
    pages_unmap(pages->twin, pages->code_size);
}

bool pages_twins_are_drafts(void) {
    return false;
}

/* On AArch64 another core may go on with instructions that it fetched before they were written,
 * until something interrupts it. Linux does that for a process that has once asked for it. */
static void interrupt_other_cores(void) {
#ifdef __aarch64__
    if (syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE, 0) != 0 &&
        syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE, 0) == 0)
        syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE, 0);
#endif
}

int pages_publish_code(uint8_t *code, const uint8_t *written, size_t size) {
    (void)written;
    __builtin___clear_cache((char *)code, (char *)code + size);
    interrupt_other_cores();
    return 0;
}
