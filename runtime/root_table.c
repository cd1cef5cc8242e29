/* Reads the tables of root_table.h. */
#include "runtime/root_walk.h"

#include <string.h>

static uint32_t table_number(const RootWalk *walk, uint32_t position) {
    const unsigned char *bytes = walk->table + 4 * (size_t)position;
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* A field of a packed record may be misaligned. */
static void offer_root(RootWalk *walk, void *root) {
    uintptr_t pointer;
    memcpy(&pointer, root, sizeof pointer);
    if (pointer == 0 || pointer == UNDEFINED_POINTER) return;
    walk->count++;
    if (walk->visit) walk->visit(root, walk->data);
}

static bool tag_is_among(const RootWalk *walk, uint32_t step, const char *whole) {
    uint32_t size = table_number(walk, step + 4);
    uint64_t first = table_number(walk, step + 5) | (uint64_t)table_number(walk, step + 6) << 32;
    uint64_t tag = 0;
    size_t low_bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof tag - size : 0;
    memcpy((char *)&tag + low_bytes, whole + table_number(walk, step + 3), size);
    return ((tag - first) & UINT64_MAX >> (64 - 8 * size)) < table_number(walk, step + 7);
}

static void visit_shape(RootWalk *walk, uint32_t step, char *whole) {
    for (uint32_t kind; (kind = table_number(walk, step)) != STEP_END;) {
        char *part = whole + table_number(walk, step + 1);
        if (kind == STEP_POINTER) {
            offer_root(walk, part);
            step += POINTER_STEP_SIZE;
        } else if (kind == STEP_REPEAT) {
            size_t count = table_number(walk, step + 3), stride = table_number(walk, step + 4);
            for (size_t i = 0; i < count; i++)
                visit_shape(walk, table_number(walk, step + 2), part + i * stride);
            step += REPEAT_STEP_SIZE;
        } else {
            if (tag_is_among(walk, step, whole) == (kind == STEP_IF))
                visit_shape(walk, table_number(walk, step + 2), part);
            step += CHOICE_STEP_SIZE;
        }
    }
}

void tn_rt_visit_record(RootWalk *walk, void **record) {
    walk->table = record[RECORD_TABLE];
    uint32_t call = (uint32_t)(uintptr_t)record[RECORD_CALL];
    uint32_t entry = table_number(walk, TABLE_FIRST_ENTRY);
    for (uint32_t left = table_number(walk, TABLE_ENTRY_COUNT); left--; entry += ENTRY_SIZE) {
        uint32_t distance = call - table_number(walk, entry + ENTRY_FIRST_CALL);
        if (distance >= table_number(walk, entry + ENTRY_CALL_COUNT)) continue;
        void **word = record + table_number(walk, entry + ENTRY_WORD);
        uint32_t shape = table_number(walk, entry + ENTRY_SHAPE);
        if (shape)
            visit_shape(walk, shape, *word);
        else
            offer_root(walk, word);
    }
}

void tn_rt_visit_value(RootWalk *walk, const unsigned char *table, void *value) {
    walk->table = table;
    visit_shape(walk, table_number(walk, TABLE_THROWN_SHAPE), value);
}
