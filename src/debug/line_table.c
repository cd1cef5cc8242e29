/* The state machine of DWARF 4, section 6.2. */
#include "debug/line_table.h"

#include "debug/dwarf_lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    LineTable *table;
    const uint8_t *at;
    uint8_t least_length, line_range, first_special;
    int8_t line_base;
    const uint8_t *operand_counts; /* by opcode, from 1 */
    VECTOR(const char *) folders;
    VECTOR(const char *) paths;

    uint64_t address, file, line, column;
} Reader;

static uint64_t take(Reader *r, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) number |= (uint64_t)*r->at++ << 8 * i;
    return number;
}

static uint64_t take_leb(Reader *r, bool is_signed) {
    uint64_t number = 0;
    uint32_t shift = 0;
    do {
        number |= (uint64_t)(*r->at & 0x7f) << shift;
        shift += 7;
    } while (*r->at++ & 0x80);
    return is_signed && shift < 64 && r->at[-1] & 0x40 ? number | UINT64_MAX << shift : number;
}

static const char *take_text(Reader *r) {
    const char *text = (const char *)r->at;
    r->at += strlen(text) + 1;
    return text;
}

/* ---- The header ---- */

/* It comes out as the front end gave it. */
static bool take_path(Reader *r) {
    const char *name = take_text(r);
    uint64_t index = take_leb(r, false) - 1;
    take_leb(r, false); /* its time */
    take_leb(r, false); /* its size */
    const char *folder = index < r->folders.count && *name != '/' ? r->folders.items[index] : "";
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = arena_allocate(&r->table->arena, size);
    if (!path) return false;
    snprintf(path, size, "%s%s%s", folder, *folder && strcmp(folder, "/") != 0 ? "/" : "", name);
    return vector_push(r->table->arena.heap, &r->paths, path);
}

static bool take_header(Reader *r) {
    take(r, 2); /* the version */
    uint64_t length = take(r, 4);
    const uint8_t *program = r->at + length;
    r->least_length = (uint8_t)take(r, 1);
    take(r, 2); /* operations in an instruction, and whether rows are statements */
    r->line_base = (int8_t)take(r, 1);
    r->line_range = (uint8_t)take(r, 1);
    r->first_special = (uint8_t)take(r, 1);
    r->operand_counts = r->at - 1;
    r->at += r->first_special - 1;
    r->folders.count = r->paths.count = 0;
    while (*r->at)
        if (!vector_push(r->table->arena.heap, &r->folders, take_text(r))) return false;
    for (r->at++; *r->at;)
        if (!take_path(r)) return false;
    r->at = program;
    return true;
}

/* ---- The program ---- */

static void start_sequence(Reader *r) {
    r->address = r->column = 0;
    r->file = r->line = 1;
}

/* Of two rows at one address, the later holds. */
static bool add_row(Reader *r, bool is_end) {
    LineTable *table = r->table;
    LineRow row = {.address = r->address};
    if (!is_end && r->line && r->file - 1 < r->paths.count)
        row = (LineRow){r->address, r->paths.items[r->file - 1], (uint32_t)r->line,
                        (uint32_t)r->column};
    if (table->rows.count && vector_last(&table->rows).address == row.address) table->rows.count--;
    return vector_push(table->arena.heap, &table->rows, row);
}

static bool run_extended(Reader *r) {
    uint64_t length = take_leb(r, false);
    const uint8_t *end = r->at + length;
    uint64_t opcode = take(r, 1);
    if (opcode == EXTENDED_SET_ADDRESS) r->address = take(r, length - 1);
    r->at = end;
    if (opcode != EXTENDED_END_SEQUENCE) return true;
    bool is_added = add_row(r, true);
    start_sequence(r);
    return is_added;
}

static void advance_as(Reader *r, uint32_t special) {
    r->address += (uint64_t)r->least_length * ((special - r->first_special) / r->line_range);
}

static bool run_operation(Reader *r) {
    uint8_t opcode = *r->at++;
    if (opcode >= r->first_special) {
        advance_as(r, opcode);
        r->line += (uint64_t)(r->line_base + (opcode - r->first_special) % r->line_range);
        return add_row(r, false);
    }
    switch (opcode) {
    case LINE_EXTENDED: return run_extended(r);
    case LINE_COPY: return add_row(r, false);
    case LINE_ADVANCE_PC: r->address += r->least_length * take_leb(r, false); break;
    case LINE_ADVANCE_LINE: r->line += take_leb(r, true); break;
    case LINE_SET_FILE: r->file = take_leb(r, false); break;
    case LINE_SET_COLUMN: r->column = take_leb(r, false); break;
    case LINE_CONSTANT_ADD_PC: advance_as(r, UINT8_MAX); break;
    case LINE_FIXED_ADVANCE_PC: r->address += take(r, 2); break;
    default:
        for (int i = 0; i < r->operand_counts[opcode]; i++) take_leb(r, false);
    }
    return true;
}

/* ---- The table ---- */

/* One sequence may begin where another ends. */
static int compare_rows(const void *left, const void *right) {
    const LineRow *a = left, *b = right;
    if (a->address != b->address) return a->address < b->address ? -1 : 1;
    return (a->path != NULL) - (b->path != NULL);
}

bool line_table_read(LineTable *table, const uint8_t *section, size_t size) {
    Reader r = {table, .at = section};
    bool is_read = true;
    while (is_read && r.at + 4 <= section + size) {
        uint64_t length = take(&r, 4);
        const uint8_t *end = r.at + length;
        start_sequence(&r);
        for (is_read = !length || take_header(&r); is_read && r.at < end;)
            is_read = run_operation(&r);
    }
    vector_free(table->arena.heap, &r.folders);
    vector_free(table->arena.heap, &r.paths);
    if (table->rows.count)
        qsort(table->rows.items, table->rows.count, sizeof(LineRow), compare_rows);
    return is_read;
}

void line_table_free(LineTable *table) {
    vector_free(table->arena.heap, &table->rows);
    arena_free(&table->arena);
}

uint32_t line_table_rank(const LineTable *table, uint64_t address) {
    uint32_t low = 0, high = table->rows.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (table->rows.items[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const LineRow *line_table_find(const LineTable *table, uint64_t address) {
    uint32_t rank = line_table_rank(table, address);
    return rank ? &table->rows.items[rank - 1] : NULL;
}
