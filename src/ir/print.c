/* A module as text, for people and for tests. */
#include "ir/module.h"

#include <ctype.h>
#include <inttypes.h>

enum { SHOWN_BYTES = 64 };

typedef struct Printer {
    const tn_module *m;
    const IrFunction *function;
    Buffer *text;
} Printer;

static void print_machine(Buffer *text, Machine type) {
    static const char *const names[16] = {"none", "bool", "i8",  "i16", "i32", "i64",
                                          "i128", "ptr",  "f32", "f64", "f80", "f128"};
    buffer_add(text, names[machine_lane(type)]);
    if (machine_lanes(type)) buffer_format(text, "x%u", machine_lanes(type));
}

static void print_wide(Buffer *text, uint128 number) {
    tn_wide wide = to_wide(number);
    if (wide.high)
        buffer_format(text, "0x%" PRIx64 "%016" PRIx64, wide.high, wide.low);
    else
        buffer_format(text, "%" PRIu64, wide.low);
}

static void print_quoted(Buffer *text, const void *bytes, size_t size) {
    buffer_add_char(text, '"');
    for (const uint8_t *at = bytes; size-- > 0; at++) {
        bool is_plain = *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\';
        buffer_format(text, is_plain ? "%c" : "\\%02x", *at);
    }
    buffer_add_char(text, '"');
}

static void print_symbol(const Printer *printer, SymbolId id) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    const Symbol *symbol = module_symbol(printer->m, id);
    const char *name = symbol->name ? symbol->name : symbol->source_name;
    buffer_add_char(printer->text, '@');
    if (name && name[strspn(name, plain)] == '\0')
        buffer_add(printer->text, name);
    else if (name)
        print_quoted(printer->text, name, strlen(name));
    if (!symbol->name) buffer_format(printer->text, "#%u", id);
}

/* ---- Instructions ---- */

/* Constants and symbols are shown where they are used. */
static void print_ref(const Printer *printer, IrRef ref) {
    const IrInstruction *instruction = &printer->function->instructions[ref];
    switch (instruction->op) {
    case IR_CONSTANT: print_wide(printer->text, ir_number(instruction)); break;
    case IR_WIDE: print_wide(printer->text, printer->function->wides[instruction->a]); break;
    case IR_SYMBOL: print_symbol(printer, instruction->a); break;
    default: buffer_format(printer->text, "%%%u", ref);
    }
}

static void print_list(const Printer *printer, uint32_t first, uint32_t count) {
    buffer_add_char(printer->text, '(');
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) buffer_add(printer->text, ", ");
        print_ref(printer, printer->function->operands[first + i]);
    }
    buffer_add_char(printer->text, ')');
}

static void print_operand(const Printer *printer, IrOperand kind, uint32_t operand) {
    const IrFunction *function = printer->function;
    switch (kind) {
    case OPERAND_NUMBER: buffer_format(printer->text, "%u", operand); break;
    case OPERAND_BLOCK: buffer_format(printer->text, "block%u", operand); break;
    case OPERAND_LIST: print_list(printer, operand, ir_result_count(function->plan)); break;
    case OPERAND_CALL:
        print_ref(printer, function->calls[operand].callee);
        print_list(printer, function->calls[operand].first_argument,
                   function->calls[operand].plan->part_count);
        break;
    default: print_ref(printer, operand);
    }
}

static void print_cases(const Printer *printer, const IrCase *cases, uint32_t count) {
    for (uint32_t i = 1; i <= count; i++) {
        buffer_add(printer->text, ", ");
        print_wide(printer->text, cases[i].first);
        if (cases[i].last != cases[i].first) {
            buffer_add(printer->text, "...");
            print_wide(printer->text, cases[i].last);
        }
        buffer_format(printer->text, " block%u", cases[i].block);
    }
    buffer_format(printer->text, ", else block%u", cases[0].block);
}

static void print_operands(const Printer *printer, const IrInstruction *instruction) {
    const IrFunction *function = printer->function;
    bool ends_specially = instruction->op == IR_SWITCH || instruction->op == IR_OFFSET;
    int count = instruction->op == IR_SHUFFLE ? 2 : ends_specially ? 1 : 3;
    for (int i = 0; i < count && instruction->op != IR_THREAD_LOCAL; i++) {
        IrOperand kind = ir_operations[instruction->op].operands[i];
        if (kind == OPERAND_NONE || (kind == OPERAND_MAYBE && !instruction->operands[i])) continue;
        buffer_add(printer->text, i > 0 ? ", " : " ");
        print_operand(printer, kind, instruction->operands[i]);
    }
    switch (instruction->op) {
    case IR_THREAD_LOCAL:
        buffer_add_char(printer->text, ' ');
        print_symbol(printer, instruction->a);
        break;
    case IR_OFFSET:
        buffer_format(printer->text, ", %" PRId64, (int64_t)ir_number(instruction));
        break;
    case IR_SWITCH: print_cases(printer, &function->cases[instruction->b], instruction->c); break;
    case IR_SHUFFLE:
        for (uint32_t i = 0; i < machine_lanes(instruction->type); i++)
            buffer_format(printer->text, ", %u", function->operands[instruction->c + i]);
        break;
    default: break;
    }
}

static void print_flags(Buffer *text, const IrInstruction *instruction) {
    static const char *const predicates[] = {"eq",  "ne",  "ult", "ule", "ugt", "uge",
                                             "slt", "sle", "sgt", "sge", "feq", "fne",
                                             "flt", "fle", "fgt", "fge"};
    uint32_t flags = instruction->flags;
    switch (instruction->op) {
    case IR_LOAD:
    case IR_STORE:
    case IR_COPY:
    case IR_FILL:
        buffer_format(text, " [align %u%s%s]", ir_alignment(instruction),
                      flags & IR_VOLATILE ? ", volatile" : "",
                      flags & IR_MAY_OVERLAP ? ", may overlap" : "");
        break;
    case IR_COMPARE: buffer_format(text, " [%s]", predicates[flags]); break;
    case IR_MATH: buffer_format(text, " [%s]", ir_math_name(flags & ~IR_FAST_MATH)); break;
    case IR_CHECK: buffer_format(text, " [if %s]", flags ? "true" : "false"); break;
    default:
        if (flags) buffer_format(text, " [flags %u]", flags);
    }
}

static void print_instruction(const Printer *printer, IrRef ref) {
    const IrInstruction *instruction = &printer->function->instructions[ref];
    bool is_store = instruction->op == IR_STORE || instruction->op == IR_ATOMIC_STORE;
    buffer_add(printer->text, "    ");
    if (instruction->type && !is_store) buffer_format(printer->text, "%%%u = ", ref);
    for (const char *letter = ir_operation_name(instruction->op); *letter; letter++)
        buffer_add_char(printer->text, (char)tolower(*letter));
    if (instruction->type) {
        buffer_add_char(printer->text, '.');
        print_machine(printer->text, instruction->type);
    }
    print_operands(printer, instruction);
    print_flags(printer->text, instruction);
    buffer_add_char(printer->text, '\n');
}

/* ---- Symbols ---- */

static void print_body(Printer *printer, const IrFunction *function) {
    printer->function = function;
    buffer_add(printer->text, " {\n");
    for (IrRef ref = 1; ref < function->leaf_count; ref++) {
        IrOp op = function->instructions[ref].op;
        if (op == IR_PARAM || op == IR_SLOT) print_instruction(printer, ref);
    }
    for (uint32_t block = 0; block < function->block_count; block++) {
        buffer_format(printer->text, "block%u:\n", block);
        for (IrRef ref = function->blocks[block].first; ref < function->blocks[block].end; ref++)
            print_instruction(printer, ref);
    }
    buffer_add(printer->text, "}\n");
}

static void print_value(const Printer *printer, const Constant *value) {
    buffer_add(printer->text, " = ");
    if (value->bytes)
        print_quoted(printer->text, value->bytes, min_u64(value->type->size, SHOWN_BYTES));
    else
        buffer_add(printer->text, "zero");
    if (value->bytes && value->type->size > SHOWN_BYTES) buffer_add(printer->text, "...");
    for (uint32_t i = 0; i < value->relocation_count; i++) {
        buffer_format(printer->text, ", at %" PRIu64 " ", value->relocations[i].offset);
        print_symbol(printer, value->relocations[i].symbol);
        buffer_format(printer->text, "%+" PRId64, value->relocations[i].addend);
    }
}

static void print_definition(Printer *printer, const Symbol *symbol) {
    static const char *const linkages[] = {"", "internal ", "weak "};
    const char *global = symbol->is_const ? "const" : "global";
    buffer_format(printer->text, "%s%s%s ", linkages[symbol->linkage],
                  symbol->is_thread_local ? "thread_local " : "",
                  symbol->kind == SYMBOL_FUNCTION ? "function" : global);
    print_symbol(printer, symbol->id);
    buffer_format(printer->text, ": %s", type_name(printer->m->cx, symbol->type));
    if (symbol->body) print_body(printer, symbol->body);
    if (symbol->value) print_value(printer, symbol->value);
    if (symbol->state == SYMBOL_ALIAS) {
        buffer_add(printer->text, " = ");
        print_symbol(printer, symbol->aliased);
    }
    buffer_add_char(printer->text, '\n');
}

void module_print(const tn_module *m, Buffer *text) {
    Printer printer = {.m = m, .text = text};
    buffer_add(text, "module ");
    print_quoted(text, m->name, strlen(m->name));
    buffer_format(text, " for %s\n\n", m->cx->target->facts.triple);
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        bool is_defined = symbol->state == SYMBOL_DEFINED || symbol->state == SYMBOL_ALIAS;
        if (is_defined || symbol->use_count > 0) print_definition(&printer, symbol);
    }
}
