/* Finds the helpers whose names a module has taken, and chooses what is called in their place. */
#include "builder/stand_in.h"

#include <stdio.h>

static const Machine reals[] = {MACHINE_F32, MACHINE_F64, MACHINE_F80, MACHINE_F128};

static bool has_real(const Target *target, Machine real) {
    return real == MACHINE_F32 || real == MACHINE_F64 || real == target->long_double;
}

static uint32_t bits_of(Machine real) {
    return 8 * machine_size(real, 0);
}

/* An import is the helper itself, unless a neighbour defines it or it cannot be that function. */
static bool is_taken(const tn_module *m, Neighbours neighbours, const char *helper,
                     bool gives_float) {
    const Symbol *own = module_find_symbol(m, helper);
    if (!own || own->linkage == TN_LINKAGE_INTERNAL || module_stand_in(m, helper)) return false;
    if (own->state == SYMBOL_DEFINED || own->state == SYMBOL_ALIAS) return true;
    if (!own->use_count) return false;
    return own->kind != SYMBOL_FUNCTION ||
           (gives_float && own->type->child->kind != TN_KIND_FLOAT) ||
           (neighbours.define && neighbours.define(neighbours.state, helper));
}

static void add(tn_module *m, const char *helper, Symbol *symbol) {
    StandIn stand_in = {arena_string(&m->arena, helper, strlen(helper)), symbol ? symbol->id : 0,
                        m->stand_ins};
    const StandIn *kept =
        stand_in.helper ? arena_copy(&m->arena, &stand_in, sizeof stand_in) : NULL;
    if (!kept) return;
    m->stand_ins = kept;
    if (!symbol) return;
    symbol->use_count++;
    symbol->is_stand_in = true;
}

static void add_built(tn_module *m, const char *helper, tn_func function) {
    if (function.symbol.owner) add(m, helper, module_symbol(m, function.symbol.index));
}

static void supply_memory(tn_module *m, Neighbours neighbours) {
    if (is_taken(m, neighbours, "memcpy", false)) add_built(m, "memcpy", build_memory_move(m));
    if (is_taken(m, neighbours, "memmove", false)) add_built(m, "memmove", build_memory_move(m));
    if (is_taken(m, neighbours, "memset", false)) add_built(m, "memset", build_memory_fill(m));
}

/* An optimiser turns signed operations into unsigned ones, and remainders into quotients, so the
 * four of a kind get their stand-ins together. `real` is MACHINE_NONE for the divisions. */
static void supply_integers(tn_module *m, Neighbours neighbours, const IrOp ops[4], Machine real) {
    Machine integer = helped_integer(m->cx->target);
    uint32_t bits = machine_integer_bits(integer);
    char helpers[4][HELPER_NAME_SIZE];
    bool is_needed = false;
    for (int i = 0; i < 4; i++) {
        integer_helper_name(helpers[i], ops[i], integer, real);
        is_needed |= is_taken(m, neighbours, helpers[i], false);
    }
    for (int i = 0; is_needed && i < 4; i++)
        if (!module_stand_in(m, helpers[i]))
            add_built(m, helpers[i],
                      real ? build_conversion(m, ops[i], bits, bits_of(real))
                           : build_division(m, ops[i], bits));
}

/* glibc has each function under a second name, that of ISO/IEC TS 18661-3: `log` is also `logf64`.
 * No other target's library has one. */
static Symbol *second_name(tn_module *m, Neighbours neighbours, const char *family, Machine real,
                           uint32_t param_count) {
    tn_context *cx = m->cx;
    if (cx->target->object_format != OBJECT_ELF) return NULL;
    const char *ending = real == MACHINE_F32 ? "f32" : real == MACHINE_F64 ? "f64" : "f64x";
    char name[HELPER_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", family, ending);
    Type *type = type_float(cx, bits_of(real));
    Type *signature = type_signature(cx, type, (Type *[]){type, type, type}, param_count, 0);
    if (!signature || !abi_plan(cx, signature) || is_taken(m, neighbours, name, true)) return NULL;
    return module_support(m, SYMBOL_FUNCTION, name, signature);
}

static void supply_math(tn_module *m, Neighbours neighbours, const char *family,
                        uint32_t param_count) {
    for (const Machine *real = reals; real < reals + COUNT_OF(reals); real++) {
        char helper[HELPER_NAME_SIZE];
        math_helper_name(helper, family, *real);
        if (has_real(m->cx->target, *real) && is_taken(m, neighbours, helper, param_count > 0))
            add(m, helper,
                param_count ? second_name(m, neighbours, family, *real, param_count) : NULL);
    }
}

/* What the builder has imported under a name that is taken, or NULL. */
static const Symbol *captured_support(const tn_module *m, Neighbours neighbours, const char *name) {
    if (!is_taken(m, neighbours, name, false)) return NULL;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol->is_support && strcmp(symbol->name, name) == 0) return symbol;
    }
    return NULL;
}

/* For the default panic handler. The second names are glibc's. */
static void supply_panics(tn_module *m, Neighbours neighbours) {
    static const char *const names[][2] = {{"write", "__write"}, {"fflush", "_IO_fflush"}};
    if (captured_support(m, neighbours, "strlen")) add_built(m, "strlen", build_text_length(m));
    if (m->cx->target->object_format != OBJECT_ELF) return;
    if (captured_support(m, neighbours, "abort")) add_built(m, "abort", build_abort(m));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Symbol *first = captured_support(m, neighbours, names[i][0]);
        if (first)
            add(m, first->name, module_support(m, SYMBOL_FUNCTION, names[i][1], first->type));
    }
}

static uint32_t param_count_of(IrMath function) {
    if (function == IR_MATH_MULTIPLY_ADD) return 3;
    return function == IR_MATH_REMAINDER || function == IR_MATH_MIN || function == IR_MATH_MAX ? 2
                                                                                               : 1;
}

static void supply_all(tn_module *m, Neighbours neighbours) {
    static const IrOp divisions[] = {IR_DIV_UNSIGNED, IR_DIV_SIGNED, IR_REM_UNSIGNED,
                                     IR_REM_SIGNED};
    static const IrOp conversions[] = {IR_UNSIGNED_TO_FLOAT, IR_SIGNED_TO_FLOAT,
                                       IR_FLOAT_TO_UNSIGNED, IR_FLOAT_TO_SIGNED};
    supply_memory(m, neighbours);
    supply_panics(m, neighbours);
    supply_integers(m, neighbours, divisions, MACHINE_NONE);
    for (size_t i = 0; i < COUNT_OF(reals); i++)
        if (has_real(m->cx->target, reals[i]))
            supply_integers(m, neighbours, conversions, reals[i]);
    for (IrMath function = 0; function < IR_MATH_COUNT; function++)
        supply_math(m, neighbours, ir_math_name(function), param_count_of(function));
    supply_math(m, neighbours, "sqrt", 1);
    /* No operation needs these, but an optimiser would make calls to them out of others. */
    supply_math(m, neighbours, "sincos", 0);
    supply_math(m, neighbours, "ldexp", 0);
}

/* True of every name that supply_all asks about, and of few others. */
static bool is_like_a_helper(const char *name, bool *gives_float) {
#define STEM(function, text) {text, true},
    static const struct {
        char text[8];
        bool gives_float;
    } stems[] = {{"memcpy", false}, {"memmove", false}, {"memset", false},      {"strlen", false},
                 {"write", false},  {"fflush", false},  {"abort", false},       {"sincos", false},
                 {"ldexp", false},  {"sqrt", true},     IR_MATH_FUNCTIONS(STEM)};
#undef STEM
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        const char *stem = stems[i].text;
        if (name[0] != stem[0] || name[1] != stem[1]) continue;
        size_t length = strlen(stem);
        *gives_float = stems[i].gives_float;
        if (strncmp(name, stem, length) == 0 && strlen(name) <= length + 1) return true;
    }
    *gives_float = false;
    return name[0] == '_' && name[1] == '_';
}

/* Every round of a JIT passes through here, and nearly none needs a stand-in. */
static bool may_need_any(const tn_module *m, Neighbours neighbours) {
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        bool gives_float;
        if (symbol->name && !symbol->is_support && symbol->linkage != TN_LINKAGE_INTERNAL &&
            is_like_a_helper(symbol->name, &gives_float) &&
            is_taken(m, neighbours, symbol->name, gives_float))
            return true;
    }
    return false;
}

bool module_prepare(tn_module *m, Neighbours neighbours) {
    if (!module_check(m)) return false;
    if (!may_need_any(m, neighbours)) return true;
    OuterCall outer = outer_call(m->cx);
    supply_all(m, neighbours);
    bool is_supplied = m->cx->error.code == TN_OK;
    outer_call_resume(&outer, !is_supplied);
    return is_supplied;
}
