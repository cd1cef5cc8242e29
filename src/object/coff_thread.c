/* Thread-locals that need more alignment than a thread's block is sure to have. GNU ld 2.40 does
 * not ask the loader for more, and Wine 8 would not give it. */
#include "ir/symbol.h"
#include "object/coff.h"

enum { BLOCK_ALIGNMENT = 16 };

/* Code from elsewhere would look for it where it began. */
static bool is_found_only_here(const Job *job, const Symbol *variable) {
    return job->is_linked_alone || (symbol_is_internal(variable) && !variable->public_alias);
}

uint32_t coff_thread_slack(const Job *job, const Symbol *symbol) {
    const Target *target = job->module->cx->target;
    if (!symbol->is_thread_local || target->object_format != OBJECT_COFF || job->exposures)
        return 0;
    const Symbol *variable = symbol_definition(job->module, symbol);
    if (variable->state != SYMBOL_DEFINED || !is_found_only_here(job, variable)) return 0;
    uint32_t alignment = global_alignment(variable, target->convention);
    return alignment > BLOCK_ALIGNMENT ? alignment : 0;
}

/* The slack's last word says that this thread has moved the variable. One byte more is copied, so
 * that the loop serves any size. */
CoffRealigning coff_realigning(const Job *job, const Symbol *symbol) {
    enum { ROUNDING_AT = 5, MASK_AT = 11, MARK_AT = 18, SIZE_AT = 26 };
    CoffRealigning code = {{
        0x48, 0x89, 0xc2,                /* mov rdx, rax */
        0x48, 0x05, 0,    0,    0, 0,    /* add rax, rounding */
        0x48, 0x25, 0,    0,    0, 0,    /* and rax, mask */
        0x0f, 0xba, 0xaa, 0,    0, 0, 0, /* bts dword [rdx + mark], */
        0,                               /*     0 */
        0x72, 0x11,                      /* jc past the end */
        0xb9, 0,    0,    0,    0,       /* mov ecx, size */
        0x44, 0x8a, 0x04, 0x0a,          /* again: mov r8b, [rdx + rcx] */
        0x44, 0x88, 0x04, 0x08,          /* mov [rax + rcx], r8b */
        0xff, 0xc9,                      /* dec ecx */
        0x79, 0xf4,                      /* jns again */
    }};
    uint32_t slack = coff_thread_slack(job, symbol);
    uint32_t size = (uint32_t)symbol_definition(job->module, symbol)->type->size;
    const uint32_t fields[][2] = {{ROUNDING_AT, slack - 1},
                                  {MASK_AT, -slack},
                                  {MARK_AT, size + slack - (uint32_t)sizeof(uint32_t)},
                                  {SIZE_AT, size}};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        memcpy(code.bytes + fields[i][0], &fields[i][1], sizeof(uint32_t));
    return code;
}
