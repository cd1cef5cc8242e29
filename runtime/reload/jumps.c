/* The only machine code in the runtime's reloading. */
#include "runtime/reload/jumps.h"

#include "runtime/problem.h"
#include "runtime/reload/system.h"

#include <string.h>

enum { JUMP_SIZE = 16 };

#ifdef __APPLE__

#include <mach/mach.h>

/* A hardened program runs only signed code, so each page of jumps is this one, mapped again. */
extern const uint8_t model_jumps[] __asm__("_tn_rt_model_jumps");

/* clang-format off */
__asm__(
    ".pushsection __TEXT,__tenon_jumps,regular,pure_instructions\n"
    ".private_extern _tn_rt_model_jumps\n"
#ifdef __x86_64__
    ".p2align 12\n"
    "_tn_rt_model_jumps:\n"
    ".rept 256\n"
    "   jmp *4096-6(%rip)\n"
#else
    ".p2align 14\n"
    "_tn_rt_model_jumps:\n"
    ".rept 1024\n"
    "   ldr x16, #16384\n"
    "   br x16\n"
#endif
    "   .p2align 4\n"
    ".endr\n"
    ".popsection\n");
/* clang-format on */

static bool fill_page(uint8_t *page, size_t size) {
    vm_address_t address = (uintptr_t)page;
    vm_prot_t now, most;
    return vm_remap(mach_task_self(), &address, size, 0, VM_FLAGS_FIXED | VM_FLAGS_OVERWRITE,
                    mach_task_self(), (uintptr_t)model_jumps, false, &now, &most,
                    VM_INHERIT_SHARE) == KERN_SUCCESS &&
           (now & VM_PROT_EXECUTE || tn_rt_make_executable(page, size));
}

#else

/* Its pointer lies `distance` after it, which is a page. It changes no argument's register. */
static bool write_jump(uint8_t *at, uint32_t distance) {
#if defined(__x86_64__) || defined(__i386__)
    /* jmp [rip + field], or jmp [field] */
    uint32_t field = sizeof(void *) == 8 ? distance - 6 : (uint32_t)(uintptr_t)at + distance;
    memcpy(at, (uint8_t[]){0xff, 0x25}, 2);
    memcpy(at + 2, &field, sizeof field);
#elif defined(__aarch64__)
    /* ldr x16, pointer; br x16 */
    memcpy(at, (uint32_t[]){0x58000010 | distance / 4 << 5, 0xd61f0200}, 8);
#elif defined(__arm__)
    /* ldr ip, [pc]; ldr pc, [pc, ip]; the distance from there */
    memcpy(at, (uint32_t[]){0xe59fc000, 0xe79ff00c, distance - 12}, 12);
#elif defined(__riscv) && __riscv_xlen == 64
    /* auipc t1, distance; ld t1, 0(t1); jr t1 */
    memcpy(at, (uint32_t[]){0x00000317 | distance, 0x00033303, 0x00030067}, 12);
#elif defined(__s390x__)
    /* lgrl %r1, pointer; br %r1 */
    memcpy(at, (uint16_t[]){0xc418, 0, (uint16_t)(distance / 2), 0x07f1}, 8);
#else
    (void)at, (void)distance;
    return false;
#endif
    return true;
}

static bool fill_page(uint8_t *page, size_t size) {
    for (size_t at = 0; at < size; at += JUMP_SIZE)
        if (!write_jump(page + at, (uint32_t)size)) return false;
    return tn_rt_make_executable(page, size);
}

#endif

static bool add_page(Jumps *jumps, Pile *pile, size_t size) {
    uint8_t *page = tn_rt_map_pages(2 * size);
    size_t count = jumps->pages.count;
    if (page && fill_page(page, size)) list_add(pile, &jumps->pages, page);
    if (jumps->pages.count > count) return true;
    if (page) tn_rt_unmap_pages(page, 2 * size);
    return false;
}

Jump tn_rt_jump_new(Jumps *jumps, Pile *pile, tn_problem *problem) {
    size_t size = tn_rt_page_size();
    if (jumps->used == 0 && !add_page(jumps, pile, size)) {
        tn_rt_fail(problem, TN_STATUS_NO_MEMORY, "the system gives no memory that can be run");
        return (Jump){0};
    }
    uintptr_t entry = (uintptr_t)jumps->pages.items[jumps->pages.count - 1] + jumps->used;
    jumps->used = (jumps->used + JUMP_SIZE) % size;
    return (Jump){(tn_function_pointer)entry, (tn_function_pointer *)(entry + size)};
}

void tn_rt_jumps_free(Jumps *jumps) {
    LIST_EACH(page, &jumps->pages) tn_rt_unmap_pages(*page, 2 * tn_rt_page_size());
}
