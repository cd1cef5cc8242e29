/* Linux and macOS, and as far as a JIT needs it any other POSIX system. */
#include "runtime/reload/system.h"

#ifndef _WIN32
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <fcntl.h>
#include <link.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#endif
#ifdef __APPLE__
#include <dlfcn.h>
#include <mach-o/loader.h>
#include <mach/mach.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* ---- Files ---- */

/* A link stays a link, since it may come to lead elsewhere. */
char *tn_rt_whole_path(const char *path) {
    char folder[PATH_MAX] = "";
    if (path[0] != '/' && !getcwd(folder, sizeof folder)) return NULL;
    size_t size = strlen(folder) + strlen(path) + 2;
    char *whole = malloc(size);
    if (whole) snprintf(whole, size, "%s%s%s", folder, *folder ? "/" : "", path);
    return whole;
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* The kernel's tick is at most 10 ms, and the coarsest file system's two seconds. */
Stamp tn_rt_stamp(const char *path) {
    struct timespec now;
    struct stat file;
    if (clock_gettime(CLOCK_REALTIME, &now) != 0 || stat(path, &file) != 0) return (Stamp){0};
    uint64_t changed = nanoseconds(file.st_ctim);
    uint64_t tick = file.st_ctim.tv_nsec ? 20000000 : 2000000000;
    return (Stamp){
        file.st_ino,
        {(uint64_t)file.st_dev, (uint64_t)file.st_size, nanoseconds(file.st_mtim), changed},
        nanoseconds(now) - changed > tick};
}

/* ---- Memory that is not ours ---- */

#ifdef __linux__
/* The range begins as the address that is sought. */
static int try_library(struct dl_phdr_info *file, size_t size, void *data) {
    (void)size;
    AddressRange *range = data;
    uintptr_t start = UINTPTR_MAX, end = 0;
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++) {
        if (part->p_type != PT_LOAD) continue;
        if (start == UINTPTR_MAX) start = file->dlpi_addr + part->p_vaddr;
        end = file->dlpi_addr + part->p_vaddr + part->p_memsz;
    }
    if (range->start < start || range->start >= end) return 0;
    *range = (AddressRange){start, end - start};
    return 1;
}

AddressRange tn_rt_library_range(const void *address) {
    AddressRange range = {(uintptr_t)address, 0};
    dl_iterate_phdr(try_library, &range);
    return range;
}

/* For a sandbox or an emulator that lacks the direct way: a write checks its address too. */
static Peek peek_through_pipe(char *to, uintptr_t from, size_t size) {
    int ends[2];
    if (syscall(SYS_pipe2, ends, O_CLOEXEC) != 0) return PEEK_NOT_ALLOWED;
    size_t done = 0;
    for (long count = 0; done < size; done += (size_t)count) {
        count = syscall(SYS_write, ends[1], from + done, size - done < 4096 ? size - done : 4096);
        if (count <= 0 || read(ends[0], to + done, (size_t)count) != count) break;
    }
    close(ends[0]);
    close(ends[1]);
    return done == size ? PEEK_DONE : PEEK_NO_SUCH_MEMORY;
}

Peek tn_rt_peek(void *to, uintptr_t from, size_t size) {
    struct iovec local = {to, size}, remote = {(void *)from, size};
    long copied = syscall(SYS_process_vm_readv, getpid(), &local, 1UL, &remote, 1UL, 0UL);
    if (copied == (long)size) return PEEK_DONE;
    return copied >= 0 || errno == EFAULT ? PEEK_NO_SUCH_MEMORY : peek_through_pipe(to, from, size);
}
#elif defined(__APPLE__)
/* An image begins with its header, where its first segment that has a place in the file does. */
AddressRange tn_rt_library_range(const void *address) {
    Dl_info found;
    if (!dladdr(address, &found)) return (AddressRange){(uintptr_t)address, 0};
    const struct mach_header_64 *header = found.dli_fbase;
    const struct segment_command_64 *command = (const void *)(header + 1);
    uint64_t start = UINT64_MAX, end = 0;
    for (uint32_t left = header->ncmds; left > 0; left--) {
        if (command->cmd == LC_SEGMENT_64 && command->initprot) {
            if (start == UINT64_MAX) start = command->vmaddr;
            end = command->vmaddr + command->vmsize;
        }
        command = (const void *)((const char *)command + command->cmdsize);
    }
    return (AddressRange){(uintptr_t)header, end - start};
}

Peek tn_rt_peek(void *to, uintptr_t from, size_t size) {
    vm_size_t copied;
    kern_return_t result = vm_read_overwrite(mach_task_self(), from, size, (uintptr_t)to, &copied);
    if (result == KERN_SUCCESS) return PEEK_DONE;
    bool is_absent = result == KERN_INVALID_ADDRESS || result == KERN_PROTECTION_FAILURE;
    return is_absent ? PEEK_NO_SUCH_MEMORY : PEEK_NOT_ALLOWED;
}
#else
AddressRange tn_rt_library_range(const void *address) {
    return (AddressRange){(uintptr_t)address, 0};
}

Peek tn_rt_peek(void *to, uintptr_t from, size_t size) {
    (void)to, (void)from, (void)size;
    return PEEK_NOT_ALLOWED;
}
#endif

/* ---- Pages ---- */

size_t tn_rt_page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

uint8_t *tn_rt_map_pages(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

bool tn_rt_make_executable(uint8_t *pages, size_t size) {
    __builtin___clear_cache((char *)pages, (char *)pages + size);
    return mprotect(pages, size, PROT_READ | PROT_EXEC) == 0;
}

void tn_rt_unmap_pages(uint8_t *pages, size_t size) {
    munmap(pages, size);
}
#endif
