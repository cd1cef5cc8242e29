/* Windows' unwind data, from "x64 exception handling". .pdata has a range for each function that
 * moves rsp, and .xdata what its prologue does, its personality, and its exception table. */
#include "base/hash.h"
#include "object/coff.h"
#include "object/coff_format.h"

#include <stdlib.h>

enum { WORD = 8, VECTOR_SIZE = 16, DATA_ALIGNMENT = 4, HANDLER_SIZE = 4 };

/* ---- A prologue ---- */

enum { VERSION = 1, HAS_HANDLER = 3 << 3 };

typedef enum Operation {
    PUSH,
    ALLOCATE_LARGE,
    ALLOCATE_SMALL,
    SET_FRAME_POINTER,
    SAVE_VECTOR = 8,
    SAVE_VECTOR_FAR,
} Operation;

/* Enough for every saved register, and then for a handler. */
enum { MOST_SLOTS = 48, HEAD_SIZE = 4, LONGEST = HEAD_SIZE + 2 * MOST_SLOTS + 2 + HANDLER_SIZE };

/* The last step comes first, so the slots are filled from the end. */
typedef struct Prologue {
    uint16_t slots[MOST_SLOTS];
    uint32_t count;
    uint32_t size;  /* of its code so far */
    uint32_t depth; /* from the frame's address down to rsp */
    uint8_t frame;  /* the frame pointer, and above that its distance from rsp */
} Prologue;

enum { DWARF_XMM0 = 17 };

static uint32_t machine_number(uint32_t dwarf_number) {
    static const uint8_t first_eight[] = {0, 2, 1, 3, 6, 7, 5, 4};
    return dwarf_number < COUNT_OF(first_eight) ? first_eight[dwarf_number] : dwarf_number;
}

static void add_slot(Prologue *p, uint32_t bits) {
    p->slots[MOST_SLOTS - ++p->count] = (uint16_t)bits;
}

static void add_operation(Prologue *p, Operation operation, uint32_t detail) {
    add_slot(p, p->size | operation << 8 | detail << 12);
}

/* In one slot of that unit, if it fits; and then false. */
static bool add_long_number(Prologue *p, uint32_t number, uint32_t unit) {
    bool is_long = number / unit > UINT16_MAX;
    if (is_long) add_slot(p, number >> 16);
    add_slot(p, is_long ? number : number / unit);
    return is_long;
}

static void add_allocation(Prologue *p, uint32_t size) {
    enum { LARGEST_SMALL = 128 };
    if (size <= LARGEST_SMALL)
        add_operation(p, ALLOCATE_SMALL, size / WORD - 1);
    else
        add_operation(p, ALLOCATE_LARGE, add_long_number(p, size, WORD));
}

/* A push is two steps, of which the second saves a register. Gives how many it has taken. */
static uint32_t add_step(Prologue *p, const Isa *isa, const UnwindStep *step, bool is_last) {
    p->size = step->offset;
    if (step->kind == UNWIND_SAVE) {
        bool is_far = add_long_number(p, p->depth - step->distance, VECTOR_SIZE);
        add_operation(p, is_far ? SAVE_VECTOR_FAR : SAVE_VECTOR, step->reg - DWARF_XMM0);
        return 1;
    }
    if (step->reg == isa->frame_pointer) {
        p->frame = (uint8_t)(machine_number(step->reg) | (p->depth - step->distance));
        add_operation(p, SET_FRAME_POINTER, 0);
        return 1;
    }
    bool is_push = !is_last && step[1].kind == UNWIND_SAVE && step[1].offset == step->offset;
    if (is_push)
        add_operation(p, PUSH, machine_number(step[1].reg));
    else
        add_allocation(p, step->distance - p->depth);
    p->depth = step->distance;
    return 1 + is_push;
}

/* Gives their number, which leaves room for a handler if there is one. */
static uint32_t write_prologue(const Isa *isa, const Code *code, uint8_t bytes[LONGEST]) {
    Prologue p;
    p.count = p.size = p.frame = 0;
    p.depth = WORD;
    for (uint32_t at = 0; at < code->step_count && code->steps[at].kind != UNWIND_RESUME;)
        at += add_step(&p, isa, &code->steps[at], at + 1 == code->step_count);
    const uint8_t head[HEAD_SIZE] = {VERSION | (code->exceptions ? HAS_HANDLER : 0),
                                     (uint8_t)p.size, (uint8_t)p.count, p.frame};
    uint32_t end = HEAD_SIZE + 2 * p.count;
    memcpy(bytes, head, sizeof head);
    memcpy(bytes + HEAD_SIZE, p.slots + (MOST_SLOTS - p.count), end - HEAD_SIZE);
    memset(bytes + end, 0, 2 + HANDLER_SIZE);
    return (uint32_t)align_up(end, DATA_ALIGNMENT) + (code->exceptions ? HANDLER_SIZE : 0);
}

/* ---- The sections ---- */

typedef struct Tables {
    uint32_t ranges, data; /* .pdata and .xdata */
    uint32_t data_start;   /* a symbol */
} Tables;

typedef struct Unwinding {
    Object *object;
    Tables shared;
    uint32_t *starts; /* by section of code: a symbol, or zero */
    Map prologues;    /* by their hashes: the Piece of each in the shared .xdata */
} Unwinding;

/* A section that a linker may drop has tables of its own, which go with it. */
static bool open_tables(Object *object, const Section *code, Tables *tables) {
    SymbolId owner = code->owner;
    uint32_t group = code->group;
    tables->data = object_add_section(object, ".xdata", SECTION_CONSTANTS, false);
    tables->ranges = object_add_section(object, ".pdata", SECTION_FRAMES, false);
    if (!tables->data || !tables->ranges) return false;
    for (uint32_t number = tables->data; number <= tables->ranges; number++) {
        Section *section = &object->sections.items[number];
        section->owner = owner, section->group = group, section->alignment = DATA_ALIGNMENT;
    }
    return (tables->data_start = object_add_start(object, tables->data));
}

/* NULL when memory runs out. */
static const Piece *append(Object *object, uint32_t number, Piece piece) {
    Section *section = &object->sections.items[number];
    piece.offset = section->size;
    section->size = align_up(section->size + piece.size, DATA_ALIGNMENT);
    return object_add_piece(object, number, piece) ? section->last : NULL;
}

/* A personality finds its table right after its own address. */
static const Piece *add_data(Object *object, uint32_t section, const uint8_t *bytes, uint32_t size,
                             const ExceptionTable *table) {
    Piece piece = {arena_copy(&object->arena, bytes, size), .size = size};
    if (!piece.bytes) return NULL;
    if (!table) return append(object, section, piece);
    Fixup handler = {size - HANDLER_SIZE, table->personality, FIXUP_IMAGE_OFFSET, 0};
    piece.fixups = arena_copy(&object->arena, &handler, sizeof handler);
    piece.fixup_count = 1;
    const Piece *added = piece.fixups ? append(object, section, piece) : NULL;
    piece = (Piece){table->bytes, table->fixups, 0, table->size, table->fixup_count, NULL};
    return added && append(object, section, piece) ? added : NULL;
}

/* Most functions begin as some other does. */
static const Piece *find_data(Unwinding *u, const Tables *tables, const Code *code) {
    uint8_t bytes[LONGEST];
    uint32_t size = write_prologue(u->object->isa, code, bytes);
    if (code->exceptions || tables != &u->shared)
        return add_data(u->object, tables->data, bytes, size, code->exceptions);
    uint64_t hash = hash_bytes(bytes, size);
    const Piece *known = (const Piece *)map_get(&u->prologues, hash);
    if (known && known->size == size && memcmp(known->bytes, bytes, size) == 0) return known;
    known = add_data(u->object, tables->data, bytes, size, NULL);
    return known && map_put(&u->object->job->heap, &u->prologues, hash, (uintptr_t)known) ? known
                                                                                          : NULL;
}

static bool add_function(Unwinding *u, ObjectSymbol function, const Code *code) {
    Object *object = u->object;
    const Section *section = &object->sections.items[function.section];
    Tables own = {0}, *tables = section->owner ? &own : &u->shared;
    if (!tables->data && !open_tables(object, section, tables)) return false;
    uint32_t *start = &u->starts[function.section];
    if (!*start) *start = object_add_start(object, function.section);
    const Piece *data = *start ? find_data(u, tables, code) : NULL;
    if (!data) return false;
    const Fixup range[] = {
        {offsetof(CoffFunction, begin), *start, FIXUP_IMAGE_OFFSET, (int64_t)function.offset},
        {offsetof(CoffFunction, end), *start, FIXUP_IMAGE_OFFSET,
         (int64_t)(function.offset + function.size)},
        {offsetof(CoffFunction, unwinding), tables->data_start, FIXUP_IMAGE_OFFSET,
         (int64_t)data->offset}};
    const Fixup *kept = arena_copy(&object->arena, range, sizeof range);
    return kept && append(object, tables->ranges,
                          (Piece){NULL, kept, 0, sizeof(CoffFunction), COUNT_OF(range), NULL});
}

bool coff_add_unwinding(Object *object, const Code *const *code) {
    Job *job = object->job;
    Unwinding u = {object, .starts = ARENA_ARRAY(&object->arena, uint32_t, object->sections.count)};
    for (SymbolId id = 1; id < job->module->symbols.count && !job->error; id++)
        if (code[id] && code[id]->step_count) add_function(&u, object->symbols.items[id], code[id]);
    map_free(&job->heap, &u.prologues);
    return !job->error;
}

static int compare_ranges(const void *left, const void *right) {
    const CoffFunction *a = left, *b = right;
    return (a->begin > b->begin) - (a->begin < b->begin);
}

void coff_sort_ranges(uint8_t *ranges, uint64_t size) {
    qsort(ranges, size / sizeof(CoffFunction), sizeof(CoffFunction), compare_ranges);
}
