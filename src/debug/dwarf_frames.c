/* Unwind tables: section 6.4 of DWARF 4, in the dialect that the Linux Standard Base gives for
 * .eh_frame. They hold at every instruction, since a profiler stops anywhere. */
#include "debug/dwarf.h"

enum {
    CFA_NOTHING = 0x00,
    CFA_ADVANCE_1 = 0x02,
    CFA_ADVANCE_4 = 0x04,
    CFA_SAVED_AT_EXTENDED = 0x05,
    CFA_RESTORE_EXTENDED = 0x06,
    CFA_REMEMBER_STATE = 0x0a,
    CFA_RESTORE_STATE = 0x0b,
    CFA_DEFINE = 0x0c,
    CFA_DEFINE_DISTANCE = 0x0e,
    CFA_ADVANCE = 0x40,  /* plus a small number of bytes */
    CFA_SAVED_AT = 0x80, /* plus a small register; then the words below the frame's address */
    CFA_LARGEST_SMALL = 63,
    RELATIVE_WORD = 0x10,
    RELATIVE_32_BITS = 0x1b,
    INDIRECT = 0x80,
};

/* An entry is written without a test for each byte, in room that suffices for any. */
enum { WORD = 8, LARGEST_HEAD = 40, LARGEST_STEP = 12, ENTRY_ALIGNMENT = 4 };

static uint8_t *put_32(uint8_t *at, uint32_t number) {
    memcpy(at, &number, sizeof number);
    return at + sizeof number;
}

static uint8_t *put_leb(uint8_t *at, uint32_t number) {
    for (; number >= 0x80; number >>= 7) *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

static uint8_t *put_advance(uint8_t *at, uint32_t bytes) {
    if (bytes == 0) return at;
    *at++ = bytes <= CFA_LARGEST_SMALL ? CFA_ADVANCE | bytes
            : bytes <= UINT8_MAX       ? CFA_ADVANCE_1
                                       : CFA_ADVANCE_4;
    if (bytes > UINT8_MAX) return put_32(at, bytes);
    *at = (uint8_t)bytes;
    return at + (bytes > CFA_LARGEST_SMALL);
}

/* The register that the frame's address counts from, now and before the epilogue at hand. */
typedef struct Base {
    uint32_t now, before;
} Base;

static uint8_t *put_frame(uint8_t *at, UnwindStep step, Base *base) {
    if (step.kind == UNWIND_LEAVE) *at++ = CFA_REMEMBER_STATE, base->before = base->now;
    *at++ = step.reg == base->now ? CFA_DEFINE_DISTANCE : CFA_DEFINE;
    if (step.reg != base->now) *at++ = step.reg;
    base->now = step.reg;
    return put_leb(at, step.distance);
}

static uint8_t *put_step(uint8_t *at, UnwindStep step, Base *base) {
    switch (step.kind) {
    case UNWIND_RESUME: *at++ = CFA_RESTORE_STATE, base->now = base->before; return at;
    case UNWIND_FORGET: *at++ = CFA_RESTORE_EXTENDED; return put_leb(at, step.reg);
    case UNWIND_SAVE:
        if (step.reg > CFA_LARGEST_SMALL) *at++ = CFA_SAVED_AT_EXTENDED;
        *at++ = step.reg > CFA_LARGEST_SMALL ? step.reg : CFA_SAVED_AT | step.reg;
        return put_leb(at, step.distance / WORD);
    default: return put_frame(at, step, base);
    }
}

/* `start` is where its length belongs. */
static void end_entry(Stream *frames, uint8_t *start, uint8_t *at) {
    while ((at - start) % ENTRY_ALIGNMENT) *at++ = CFA_NOTHING;
    put_32(start, (uint32_t)(at - start) - 4);
    frames->bytes.length = (size_t)((char *)at - frames->bytes.bytes);
}

static uint8_t *put_reference(Stream *frames, uint8_t *at, FixupKind kind, uint32_t target) {
    uint32_t offset = (uint32_t)((char *)at - frames->bytes.bytes);
    vector_push(frames->bytes.heap, &frames->fixups, {offset, target, kind, 0});
    return kind == FIXUP_DISTANCE_64 ? put_32(put_32(at, 0), 0) : put_32(at, 0);
}

/* Some of the linkers for Mach-O take only whole words for the distances to code and tables. */
static FixupKind distance_kind(const Described *described) {
    return job_file_format(described->job) == OBJECT_MACHO ? FIXUP_DISTANCE_64 : FIXUP_DISTANCE_32;
}

/* The augmentation's letters stand for a personality, a table, and how code is referred to. */
static void write_common_entry(Stream *frames, const Isa *isa, FixupKind distance,
                               uint32_t personality) {
    bool is_macho = distance == FIXUP_DISTANCE_64;
    uint8_t encoding = is_macho ? RELATIVE_WORD : RELATIVE_32_BITS;
    uint8_t *start = (uint8_t *)buffer_extend(&frames->bytes, LARGEST_HEAD + 2 * LARGEST_STEP);
    if (!start) return;
    uint8_t *at = put_32(start + 4, 0);
    *at++ = 1; /* the version */
    const char *augmentation = personality ? "zPLR" : "zR";
    size_t size = strlen(augmentation) + 1;
    at = (uint8_t *)memcpy(at, augmentation, size) + size;
    /* The units of code and of data, and the size of the augmentation's data. */
    const uint8_t head[] = {1, -WORD & 0x7f, isa->return_address, personality ? 7 : 1};
    at = (uint8_t *)memcpy(at, head, sizeof head) + sizeof head;
    if (personality) {
        *at++ = INDIRECT | RELATIVE_32_BITS;
        at = put_reference(frames, at, is_macho ? FIXUP_TABLE_ENTRY : distance, personality);
        *at++ = encoding;
    }
    *at++ = encoding;
    Base base = {UINT32_MAX, 0};
    at =
        put_step(at, (UnwindStep){0, UNWIND_FRAME, isa->stack_pointer, isa->pushed_by_call}, &base);
    if (isa->pushed_by_call)
        at = put_step(at, (UnwindStep){0, UNWIND_SAVE, isa->return_address, isa->pushed_by_call},
                      &base);
    end_entry(frames, start, at);
}

/* `common` is the offset of its common entry, and `table` may be zero. */
static void write_function_entry(Stream *frames, const Isa *isa, FixupKind distance,
                                 uint32_t common, SymbolId function, const Code *code,
                                 uint32_t table) {
    uint32_t offset = stream_offset(frames), reached = 0;
    size_t room = LARGEST_HEAD + (size_t)LARGEST_STEP * code->step_count;
    uint8_t *start = (uint8_t *)buffer_extend(&frames->bytes, room);
    if (!start) return;
    uint8_t *at = put_32(start + 4, offset + 4 - common);
    at = put_32(put_reference(frames, at, distance, function), code->size);
    if (distance == FIXUP_DISTANCE_64) at = put_32(at, 0);
    *at++ = !table ? 0 : distance == FIXUP_DISTANCE_64 ? 8 : 4; /* the augmentation's size */
    if (table) at = put_reference(frames, at, distance, table);
    Base base = {isa->stack_pointer, 0};
    for (const UnwindStep *step = code->steps;
         step < code->steps + code->step_count && step->offset < code->size; step++) {
        at = put_step(put_advance(at, step->offset - reached), *step, &base);
        reached = step->offset;
    }
    end_entry(frames, start, at);
}

void dwarf_write_frames(const Described *described, Stream *frames) {
    const Code *const *code = described->code;
    const PlacedTable *next_table = described->tables;
    uint32_t count = described->job->module->symbols.count;
    FixupKind distance = distance_kind(described);
    uint32_t personality = 0, own_common = 0; /* the latest common entry that has one */
    for (SymbolId id = 1; id < count; id++) {
        /* The records were written too long ago to be in the cache. */
        if (id + 12 < count) __builtin_prefetch(code[id + 12]);
        if (id + 4 < count && code[id + 4]) __builtin_prefetch(code[id + 4]->steps);
        if (!code[id]) continue;
        if (stream_offset(frames) == 0) write_common_entry(frames, described->isa, distance, 0);
        PlacedTable placed = code[id]->exceptions && next_table ? *next_table++ : (PlacedTable){0};
        if (placed.table && placed.personality != personality) {
            own_common = stream_offset(frames);
            write_common_entry(frames, described->isa, distance, personality = placed.personality);
        }
        write_function_entry(frames, described->isa, distance, placed.table ? own_common : 0, id,
                             code[id], placed.table);
    }
}
