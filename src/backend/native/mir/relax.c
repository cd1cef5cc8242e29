/* Widens the jumps that do not reach, pads before loops, and writes the function's final bytes: its
 * code, then its literals, and then its tables. */
#include "backend/native/mir/emission.h"

/* After so many rounds every jump is made long. More padding than this is not worth its room. */
enum { MOST_ROUNDS = 12, MOST_PADDING = 11, TABLE_ENTRY_SIZE = 4 };

static uint32_t first_size(const Emission *e, const Elastic *elastic) {
    return elastic->is_padding ? 1 : e->machine->short_jump_size;
}

/* The last one is only there to hold the whole growth. */
uint32_t relaxed_offset(const Emission *e, uint32_t offset) {
    const Elastic *next = e->elastics.items;
    for (uint32_t count = e->elastics.count; count > 1; count -= count / 2)
        if (next[count / 2 - 1].offset < offset) next += count / 2;
    return offset + next->growth_before;
}

static void add_up_growth(Emission *e) {
    uint32_t growth = 0;
    VECTOR_EACH (elastic, &e->elastics) {
        elastic->growth_before = growth;
        uint32_t padding = -(elastic->offset + growth) & (e->machine->loop_alignment - 1);
        if (elastic->is_padding) elastic->size = (uint8_t)(padding <= MOST_PADDING ? padding : 0);
        growth += elastic->size - first_size(e, elastic);
    }
}

static int64_t distance_of(const Emission *e, const Elastic *jump) {
    return (int64_t)relaxed_offset(e, e->label_offsets[jump->label]) -
           (uint32_t)(jump->offset + jump->growth_before);
}

static bool widen_jumps(Emission *e, bool widens_all) {
    int64_t reach = e->machine->short_jump_reach;
    bool has_changed = false;
    for (Elastic *jump = e->elastics.items; jump < &vector_last(&e->elastics); jump++) {
        if (jump->is_padding || jump->size != e->machine->short_jump_size) continue;
        int64_t distance = widens_all ? INT32_MAX : distance_of(e, jump);
        if (distance > -reach && distance < reach) continue;
        jump->size = (uint8_t)e->machine->jump_size(jump->condition, distance);
        has_changed |= jump->size != e->machine->short_jump_size;
    }
    return has_changed;
}

void relax_jumps(Emission *e) {
    arena_add(&e->mir->g->arena, &e->elastics,
              {.offset = asm_offset(e->code), .size = (uint8_t)e->machine->short_jump_size});
    int round = 0;
    do add_up_growth(e);
    while (widen_jumps(e, ++round > MOST_ROUNDS));
}

/* ---- Writing ---- */

static void write_code(const Emission *e, uint8_t *bytes) {
    uint32_t done = 0;
    VECTOR_EACH (elastic, &e->elastics) {
        uint8_t *at = bytes + (elastic->offset + elastic->growth_before);
        memcpy(at - (elastic->offset - done), e->code->start + done, elastic->offset - done);
        done = elastic->offset + first_size(e, elastic);
        if (elastic->is_padding)
            e->machine->write_padding(at, elastic->size);
        else if (elastic < &vector_last(&e->elastics))
            e->machine->write_jump(at, elastic->size, elastic->condition, distance_of(e, elastic));
    }
}

static NodeForm table_of(const Emission *e, uint32_t block) {
    return form_at(e->mir->g, (Ref)last_instruction(e->mir, mir_block(e->mir, block))->immediate);
}

static uint32_t entry_count(const Emission *e, NodeForm table) {
    return (uint32_t)e->mir->g->cases.items[table.b + table.c - 1].last + 1;
}

/* Each entry is the distance from the table's start to a block. */
static void write_table(const Emission *e, uint32_t block, uint8_t *bytes, uint32_t start) {
    NodeForm table = table_of(e, block);
    const IrCase *next = &e->mir->g->cases.items[table.b];
    for (uint32_t index = 0, count = entry_count(e, table); index < count; index++) {
        if (index > next->last) next++;
        Edge edge =
            mir_block(e->mir, block)->successors.items[index >= next->first ? next->block : 0];
        uint32_t distance =
            relaxed_offset(e, e->label_offsets[e->destinations[edge.block]]) - start;
        memcpy(bytes + start + TABLE_ENTRY_SIZE * index, &distance, sizeof distance);
    }
}

typedef struct Data {
    uint32_t *literals, *tables; /* their offsets, or zero for those that nothing refers to */
    uint32_t end;
} Data;

static void place_datum(Data *data, uint32_t *offset, uint32_t size, uint32_t alignment) {
    if (*offset) return;
    *offset = (uint32_t)align_up(data->end, alignment);
    data->end = *offset + size;
}

static Data place_data(const Emission *e, uint32_t code_size) {
    const Mir *mir = e->mir;
    Data data = {MIR_ARRAY(mir, uint32_t, mir->literals.count),
                 MIR_ARRAY(mir, uint32_t, mir->blocks.count), code_size};
    for (uint32_t size = 16; size >= TABLE_ENTRY_SIZE; size /= 2) {
        VECTOR_EACH (reference, &e->references) {
            uint32_t own = reference->is_table ? 0 : mir->literals.items[reference->index].size;
            if (min_u64(own, 16) == size)
                place_datum(&data, &data.literals[reference->index], own, size);
        }
    }
    VECTOR_EACH (reference, &e->references)
        if (reference->is_table)
            place_datum(&data, &data.tables[reference->index],
                        TABLE_ENTRY_SIZE * entry_count(e, table_of(e, reference->index)),
                        TABLE_ENTRY_SIZE);
    return data;
}

static void write_data(const Emission *e, const Data *data, uint8_t *bytes) {
    VECTOR_EACH (reference, &e->references) {
        uint32_t field = relaxed_offset(e, reference->offset);
        uint32_t target = (reference->is_table ? data->tables : data->literals)[reference->index];
        e->machine->settle_data(bytes + field, (int64_t)target - field + reference->addend);
        if (reference->is_table) continue;
        const Literal *literal = &e->mir->literals.items[reference->index];
        memcpy(bytes + target, literal->table ? literal->table : &literal->bits, literal->size);
    }
    for (uint32_t block = 0; block < e->mir->blocks.count; block++)
        if (data->tables[block]) write_table(e, block, bytes, data->tables[block]);
}

void write_relaxed(const Emission *e, Arena *arena, Code *code) {
    uint32_t code_size = relaxed_offset(e, asm_offset(e->code));
    Data data = e->references.count ? place_data(e, code_size) : (Data){.end = code_size};
    uint8_t *bytes = arena_allocate(arena, data.end);
    write_code(e, bytes);
    memset(bytes + code_size, e->machine->isa->trap, data.end - code_size);
    if (e->references.count) write_data(e, &data, bytes);
    code->bytes = bytes;
    code->size = data.end;
    code->data_size = data.end - code_size;
}
