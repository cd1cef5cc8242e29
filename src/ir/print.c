/* A module as text, for people and for tests. */
#include "ir/print.h"

#include "ir/alias.h"
#include "ir/exception.h"
#include "ir/statement.h"
#include "ir/visit.h"
#include "tenon/place.h"

#include <ctype.h>
#include <inttypes.h>

enum { SHOWN_BYTES = 64 };

static const char *const ordering_names[] = {[TN_RELAXED] = "relaxed",
                                             [TN_ACQUIRE] = "acquire",
                                             [TN_RELEASE] = "release",
                                             [TN_ACQUIRE_RELEASE] = "acquire release",
                                             [TN_SEQUENTIAL] = "sequential"};

typedef struct Printer {
    const tn_module *m;
    const IrFunction *function;
    Buffer *text;
    const char *before, *between; /* what comes before the next operand, and before later ones */
} Printer;

void print_machine(Buffer *text, Machine type) {
    static const char *const names[16] = {
        [MACHINE_NONE] = "none", [MACHINE_BOOL] = "bool",   [MACHINE_I8] = "i8",
        [MACHINE_I16] = "i16",   [MACHINE_I32] = "i32",     [MACHINE_I64] = "i64",
        [MACHINE_I128] = "i128", [MACHINE_POINTER] = "ptr", [MACHINE_F32] = "f32",
        [MACHINE_F64] = "f64",   [MACHINE_F80] = "f80",     [MACHINE_F128] = "f128",
        [MACHINE_F16] = "f16"};
    buffer_add(text, names[machine_lane(type)]);
    if (machine_lanes(type)) buffer_format(text, "x%u", machine_lanes(type));
}

void print_wide(Buffer *text, uint128 number) {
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

void print_symbol(Buffer *text, const tn_module *m, SymbolId id) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    const Symbol *symbol = module_symbol(m, id);
    const char *name = symbol->name ? symbol->name : symbol->source_name;
    buffer_add_char(text, '@');
    if (name && name[strspn(name, plain)] == '\0')
        buffer_add(text, name);
    else if (name)
        print_quoted(text, name, strlen(name));
    if (!symbol->name) buffer_format(text, "#%u", id);
}

/* ---- Instructions ---- */

/* Constants and symbols are shown where they are used. */
static void print_ref(const Printer *printer, IrRef ref) {
    const IrInstruction *instruction = &printer->function->instructions[ref];
    switch (instruction->op) {
    case IR_CONSTANT: print_wide(printer->text, ir_number(instruction)); break;
    case IR_WIDE: print_wide(printer->text, printer->function->wides[instruction->a]); break;
    case IR_SYMBOL: print_symbol(printer->text, printer->m, instruction->a); break;
    default: buffer_format(printer->text, "%%%u", ref);
    }
}

static void print_operand(void *data, IrOperand kind, uint32_t *operand) {
    Printer *printer = data;
    buffer_add(printer->text, printer->before);
    printer->before = printer->between;
    printer->between = ", ";
    if (kind == OPERAND_BLOCK)
        buffer_format(printer->text, "block%u", *operand);
    else
        print_ref(printer, *operand);
}

/* A list is in brackets, which a callee comes before. */
static void print_visited(Printer *printer, const IrInstruction *in, int field, IrOperand kind) {
    printer->before = kind == OPERAND_RESULTS ? "(" : "";
    printer->between = kind == OPERAND_CALL ? "(" : ", ";
    ir_visit_field(printer->function, in, field, print_operand, printer);
    if (kind == OPERAND_CALL || kind == OPERAND_RESULTS)
        buffer_add(printer->text, *printer->before == '(' ? "()" : ")");
}

static void print_cases(const Printer *printer, const IrCase *cases, uint32_t count) {
    for (uint32_t i = 1; i <= count; i++) {
        print_wide(printer->text, cases[i].first);
        if (cases[i].last != cases[i].first) {
            buffer_add(printer->text, "...");
            print_wide(printer->text, cases[i].last);
        }
        buffer_format(printer->text, " block%u, ", cases[i].block);
    }
    buffer_format(printer->text, "else block%u", cases[0].block);
}

static void print_clauses(const Printer *printer, const IrInstruction *landing) {
    static const char *const words[] = {[IR_CLAUSE_CATCH] = "catch ",
                                        [IR_CLAUSE_FILTER] = "filter",
                                        [IR_CLAUSE_ALLOWED] = "allow "};
    const IrExceptions *exceptions = printer->function->exceptions;
    buffer_add(printer->text, "by ");
    print_ref(printer, exceptions->personality);
    for (uint32_t i = 0; i < landing->b; i++) {
        const IrClause *clause = &exceptions->clauses[landing->a + i];
        buffer_format(printer->text, ", %s", words[clause->kind]);
        if (clause->kind != IR_CLAUSE_FILTER) print_ref(printer, exceptions->types[clause->type]);
    }
}

static void print_field(Printer *printer, const IrInstruction *in, int field) {
    const IrFunction *function = printer->function;
    IrOperand kind = ir_operations[in->op].operands[field];
    uint32_t operand = in->operands[field];
    if (kind == OPERAND_NONE || (kind == OPERAND_MAYBE && !operand)) return;
    if (field > 0 && in->op == IR_LANDING) return;
    buffer_add(printer->text, field > 0 ? ", " : " ");
    switch (kind) {
    case OPERAND_NUMBER: buffer_format(printer->text, "%u", operand); break;
    case OPERAND_LONG: buffer_format(printer->text, "%" PRId64, (int64_t)ir_number(in)); break;
    case OPERAND_SYMBOL: print_symbol(printer->text, printer->m, operand); break;
    case OPERAND_CAUGHT: print_ref(printer, function->exceptions->types[operand]); break;
    case OPERAND_CLAUSE: print_clauses(printer, in); break;
    case OPERAND_CASES: print_cases(printer, &function->cases[operand], in->c); break;
    case OPERAND_LANES:
        for (uint32_t i = 0; i < machine_lanes(in->type); i++)
            buffer_format(printer->text, "%s%u", i ? ", " : "", function->operands[operand + i]);
        break;
    default: print_visited(printer, in, field, kind);
    }
}

static void print_flags(Buffer *text, const IrInstruction *in) {
    const IrOperation *operation = &ir_operations[in->op];
    const char *volatility = in->flags & IR_VOLATILE ? ", volatile" : "";
    if (operation->traits & IR_ALIGNED)
        buffer_format(text, " [align %u%s%s]", ir_alignment(in), volatility,
                      in->flags & IR_MAY_OVERLAP ? ", may overlap" : "");
    else if (operation->family == FAMILY_ATOMIC)
        buffer_format(text, " [%s%s%s%s]", ordering_names[ir_ordering(in)],
                      in->op == IR_COMPARE_EXCHANGE ? ", else " : "",
                      in->op == IR_COMPARE_EXCHANGE ? ordering_names[ir_failure_ordering(in)] : "",
                      volatility);
    else if (in->op == IR_COMPARE)
        buffer_format(text, " [%s]", ir_predicates[in->flags].name);
    else if (in->op == IR_MATH)
        buffer_format(text, " [%s]", ir_math_name(ir_math_function(in)));
    else if (in->op == IR_CHECK)
        buffer_format(text, " [if %s]", in->flags ? "true" : "false");
    else if (in->op == IR_LANDING)
        buffer_add(text, in->flags & IR_CLEANS_UP ? " [cleans up]" : "");
    else if (in->flags)
        buffer_format(text, " [flags %u]", in->flags);
}

static void print_statement(Printer *printer, const IrInstruction *in) {
    IrStatement statement = ir_statement(printer->function, in);
    buffer_add_char(printer->text, ' ');
    print_quoted(printer->text, statement.text, strlen(statement.text));
    if (*statement.constraints) buffer_format(printer->text, ", \"%s\"", statement.constraints);
    buffer_add_char(printer->text, ' ');
    print_visited(printer, in, 0, OPERAND_RESULTS);
}

static void print_instruction(Printer *printer, IrRef ref) {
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
    if (ir_is_statement(instruction))
        print_statement(printer, instruction);
    else
        for (int field = 0; field < 3; field++) print_field(printer, instruction, field);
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
        print_symbol(printer->text, printer->m, value->relocations[i].symbol);
        buffer_format(printer->text, "%+" PRId64, value->relocations[i].addend);
    }
}

static void print_definition(Printer *printer, const Symbol *symbol) {
    static const char *const linkages[] = {"", "internal ", "weak ", "discardable ", "common "};
    const char *global = symbol->is_const ? "const" : "global";
    buffer_format(printer->text, "%s%s%s ", linkages[symbol->linkage],
                  symbol->is_thread_local ? "thread_local " : "",
                  symbol->kind == SYMBOL_FUNCTION ? "function" : global);
    print_symbol(printer->text, printer->m, symbol->id);
    buffer_format(printer->text, ": %s", type_name(printer->m->cx, symbol->type));
    if (symbol->features) buffer_format(printer->text, " features \"%s\"", symbol->features);
    if (symbol->body) print_body(printer, symbol->body);
    if (symbol->value) print_value(printer, symbol->value);
    if (symbol->state == SYMBOL_ALIAS) {
        buffer_add(printer->text, " = ");
        print_symbol(printer->text, printer->m, symbol->aliased);
    }
    buffer_add_char(printer->text, '\n');
}

void module_print(const tn_module *m, Buffer *text) {
    Printer printer = {.m = m, .text = text};
    buffer_add(text, "module ");
    print_quoted(text, m->name, strlen(m->name));
    buffer_format(text, " for %s\n\n", m->cx->target->facts.triple);
    for (AliasId id = 1; id <= m->alias_classes.count; id++) {
        AliasId parent = module_alias_class(m, id)->parent;
        buffer_format(text, parent ? "alias class %u within %u\n" : "alias class %u\n", id, parent);
    }
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        bool is_defined = symbol->state == SYMBOL_DEFINED || symbol->state == SYMBOL_ALIAS;
        if (is_defined || symbol->use_count > 0) print_definition(&printer, symbol);
    }
}
