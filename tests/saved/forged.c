/* A file may hold instructions that the builder would never make. Each operation is tried here on
 * every pair of types, and whatever the verifier lets by, each back end must take. */
#include "ir/module.h"
#include "tests/saved/subject.h"

enum { ADDRESS = 1, FIRST, SECOND, SUBJECT, INSTRUCTION_COUNT = SUBJECT + 3 };

typedef struct Forged {
    IrFunction function;
    IrInstruction instructions[INSTRUCTION_COUNT];
    IrBlock block;
    IrScope scope;
    IrLocation location;
} Forged;

/* Its first operand has type `first`, and the others have the result's, unless they are all alike.
 */
static void forge(Forged *f, const Symbol *symbol, IrInstruction in, Machine first,
                  bool are_alike) {
    for (int field = 0; field < 3; field++) {
        IrOperand kind = ir_operations[in.op].operands[field];
        if (kind == OPERAND_REF) in.operands[field] = field == 0 || are_alike ? FIRST : SECOND;
    }
    *f = (Forged){.instructions = {[ADDRESS] = {IR_PARAM, .type = MACHINE_POINTER},
                                   [FIRST] = {IR_LOAD, .type = first, .a = ADDRESS},
                                   [SECOND] = {IR_LOAD, .type = in.type, .a = ADDRESS, .b = 256},
                                   [SUBJECT] = in,
                                   {IR_STORE, .type = in.type, .a = ADDRESS, .c = SUBJECT},
                                   {.op = IR_RETURN}},
                  .block = {FIRST, INSTRUCTION_COUNT},
                  .location.first = FIRST};
    f->function = (IrFunction){symbol->id,
                               symbol->type->plan,
                               f->instructions,
                               &f->block,
                               .instruction_count = INSTRUCTION_COUNT,
                               .leaf_count = FIRST,
                               .block_count = 1,
                               .lowerable = f->block,
                               .locations = &f->location,
                               .scopes = &f->scope,
                               .location_count = 1,
                               .scope_count = 1};
}

static Symbol *declare(tn_module *m) {
    tn_context *cx = m->cx;
    tn_type signature = TN_SIGNATURE(cx, tn_void(cx), tn_pointer(cx, tn_void(cx), 0));
    Symbol *symbol = module_symbol(m, tn_declare(m, NULL, signature).symbol.index);
    tn_keep(m, symbol_handle(m, symbol));
    abi_plan(cx, symbol->type);
    return symbol;
}

static Machine type_at(int index) {
    static const uint32_t lanes[] = {0, 1, 3, 4};
    return machine_vector((Machine)(1 + index / 4), lanes[index % 4]);
}

enum { TYPE_COUNT = 4 * (MACHINE_SCALAR_COUNT - 1) };

static void add_accepted(tn_module *m, IrInstruction in) {
    bool is_uniform = ir_operations[in.op].traits & IR_UNIFORM;
    Symbol *next = declare(m);
    Forged *f = ARENA_NEW(&m->arena, Forged);
    for (int i = 0; i < TYPE_COUNT * TYPE_COUNT; i++) {
        Machine first = type_at(i % TYPE_COUNT);
        in.type = type_at(i / TYPE_COUNT);
        if (is_uniform && first != in.type) continue;
        forge(f, next, in, first, in.op == IR_COMPARE);
        if (ir_verify(m, &f->function)) {
            module_define_function(m, next, &f->function);
            next = declare(m);
            f = ARENA_NEW(&m->arena, Forged);
        }
        tn_clear_error(m->cx);
    }
    next->state = SYMBOL_DROPPED;
}

static void add_operation(tn_module *m, IrOp op) {
    static const IrOp steps[] = {IR_XOR, IR_MUL, IR_MAX_UNSIGNED, IR_FLOAT_ADD};
    static const IrPredicate predicates[] = {IR_EQ, IR_UNSIGNED_LT, IR_SIGNED_GE, IR_FLOAT_LT};
    bool has_choices = op == IR_REDUCE || op == IR_COMPARE;
    for (size_t i = 0; i < (has_choices ? COUNT_OF(steps) : 1); i++)
        add_accepted(m, (IrInstruction){op, op == IR_COMPARE ? predicates[i] : 0,
                                        .b = op == IR_REDUCE ? steps[i] : 0});
}

static void back_ends_take_what_the_verifier_does(void **state) {
    (void)state;
    static const tn_compile_options direct[] = {
        {.size = sizeof *direct, .backend = TN_BACKEND_DIRECT},
        {.size = sizeof *direct, .backend = TN_BACKEND_DIRECT, .optimization = TN_O1}};
    uint32_t accepted = 0;
    for (IrOp op = 0; op < IR_OP_COUNT; op++) {
        IrFamily family = ir_operations[op].family;
        if (op == IR_SHUFFLE ||
            (family != FAMILY_INTEGER && family != FAMILY_FLOAT && family != FAMILY_CHOICE &&
             family != FAMILY_CONVERSION && family != FAMILY_LANES))
            continue;
        tn_module *m = module_for("x86_64-linux-gnu");
        add_operation(m, op);
        accepted += m->symbols.count;
        Buffer outputs[3] = {emitted(m, TN_FORMAT_OBJECT, &direct[0]),
                             emitted(m, TN_FORMAT_OBJECT, &direct[1])};
        if (TENON_LLVM) outputs[2] = emitted(m, TN_FORMAT_LLVM_IR, NULL);
        for (int i = 0; i < 2 + TENON_LLVM; i++) buffer_free(&outputs[i]);
        tn_module_release(m);
    }
    assert_true(accepted > 1000);
}

int run_forged_tests(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(back_ends_take_what_the_verifier_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
