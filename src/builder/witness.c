/* Copying, taking and destroying values, and the functions that are generated to do it.
 *
 * An operation that a type does not demand is a copy of bytes, or nothing. Otherwise it is a direct
 * call, unless the type is dependent and derives the operation: that goes through its metadata. */
#include "builder/generic.h"
#include "builder/scalar.h"
#include "tenon/tenon.h"

static const char *const witness_members[] = {"copy", "take", "destroy", "assign_copy",
                                              "assign_take"};

static bool is_assignment(Operation operation) {
    return operation > OPERATION_DESTROY;
}

/* What an assignment does once it has destroyed the old value. */
static Operation without_assigning(Operation operation) {
    return is_assignment(operation) ? operation - OPERATION_ASSIGN_COPY : operation;
}

/* ---- One operation ---- */

static void call_own(Builder *b, Type *type, const OwnWitness *witness, IrRef to, IrRef from) {
    Type *signature = witness->signature;
    IrRef callee = emit_symbol(b, own_witness_symbol(b->m, type, witness));
    const AbiPlan *plan = abi_plan(b->cx, signature);
    if (!plan || b->site.failed) return;
    const Value values[] = {scalar_value(signature->params[0], to),
                            scalar_value(signature->params[0], from)};
    if (!signature->generic) {
        emit_call(b, plan, callee, values);
        return;
    }
    Type *arguments[TN_MAX_PARAMETERS];
    TypeList wanted = signature->generic->parameters;
    for (uint32_t i = 0; i < wanted.count; i++)
        arguments[i] =
            type->generic->arguments[type_list_find(type->generic->parameters, wanted.items[i])];
    emit_generic_call(b, signature, callee, arguments, NULL, values, b->cx->void_type);
}

static void call_through_metadata(Builder *b, Operation operation, Type *type, IrRef to,
                                  IrRef from) {
    IrRef metadata = emit_generic_argument(b, type);
    IrRef witness = load_metadata_member(b, metadata, MACHINE_POINTER,
                                         metadata_member_offset(b->cx, witness_members[operation]));
    if (without_assigning(operation) == OPERATION_COPY)
        emit_panic_if(b, emit_compare_immediate(b, IR_EQ, witness, 0), true,
                      "copy of a non-copyable type");
    call_with_addresses(b, witness, to, from, metadata);
}

static bool check_addressable(Builder *b, const Place *place) {
    return (!place->bits.host_size && !may_be_misaligned(place)) ||
           builder_fail(b, TN_ERROR_TYPE, "the witnesses of %s need a place that is aligned for it",
                        name_of(b, place->type));
}

static void call_witness(Builder *b, Operation operation, const Place *to, const Place *from) {
    Type *type = to->type;
    const TypeList *parameters = type_parameters(b->cx, type);
    if (!parameters || !check_addressable(b, to) || !check_addressable(b, from)) return;
    IrRef target = address_ref(b, to->address);
    IrRef source = from == to ? target : address_ref(b, from->address);
    const OwnWitness *own = own_witness(type, operation);
    if (own)
        call_own(b, type, own, target, source);
    else if (parameters->count)
        call_through_metadata(b, operation, type, target, source);
    else
        call_with_addresses(b, emit_generated(b, type, operation), target, source,
                            emit_constant(b, MACHINE_POINTER, 0));
}

static void copy_bytes(Builder *b, const Place *to, const Place *from) {
    Value value = load_value(b, from);
    store_value(b, to, &value);
}

/* To destroy, the two places are one. */
static void operate(Builder *b, Operation operation, const Place *to, const Place *from) {
    uint32_t demands, wanted = 1U << without_assigning(operation);
    if (!type_demands(b->cx, to->type, &demands)) return;
    if (wanted == DEMANDS_COPY && demands & FORBIDS_COPY) {
        context_fail_types(b->cx, to->type, from->type, "%s cannot be copied",
                           name_of(b, to->type));
        return;
    }
    if (is_assignment(operation)) wanted |= DEMANDS_DESTROY;
    if (demands & wanted)
        call_witness(b, operation, to, from);
    else if (operation != OPERATION_DESTROY)
        copy_bytes(b, to, from);
}

static void transfer(Builder *b, Operation operation, tn_place to, tn_place from) {
    Place target, source;
    bool is_take = without_assigning(operation) == OPERATION_TAKE;
    if (!b || !use_writable_place(b, to, &target) ||
        !(is_take ? use_writable_place : use_sized_place)(b, from, &source))
        return;
    if (accepts(b, target.type, source.type))
        operate(b, operation, &target, &source);
    else
        context_fail_types(b->cx, target.type, source.type, "cannot %s %s to a place of type %s",
                           is_take ? "take" : "copy", name_of(b, source.type),
                           name_of(b, target.type));
}

void tn_copy(tn_builder *builder, tn_place to, tn_place from) {
    transfer(ENTER(builder), OPERATION_COPY, to, from);
}

void tn_take(tn_builder *builder, tn_place to, tn_place from) {
    transfer(ENTER(builder), OPERATION_TAKE, to, from);
}

void tn_assign_copy(tn_builder *builder, tn_place to, tn_place from) {
    transfer(ENTER(builder), OPERATION_ASSIGN_COPY, to, from);
}

void tn_assign_take(tn_builder *builder, tn_place to, tn_place from) {
    transfer(ENTER(builder), OPERATION_ASSIGN_TAKE, to, from);
}

void tn_destroy(tn_builder *builder, tn_place place) {
    Builder *b = ENTER(builder);
    Place found;
    if (b && use_writable_place(b, place, &found)) operate(b, OPERATION_DESTROY, &found, &found);
}

/* ---- Deriving an operation for a known type, as runtime/witness.c does for the others ---- */

typedef struct Derivation {
    Builder *b;
    Operation operation;
    Place to, from;
} Derivation;

static bool is_demanded(const Derivation *d, Type *part) {
    uint32_t demands;
    return type_demands(d->b->cx, part, &demands) && demands & 1U << d->operation;
}

static void on_field(const Derivation *d, const Field *field) {
    if (!is_demanded(d, field->type)) return;
    Place to = place_field(d->b, &d->to, field), from = place_field(d->b, &d->from, field);
    call_witness(d->b, d->operation, &to, &from);
}

/* Goes on in a new block if `condition` holds, and returns the block for when it does not. */
static uint32_t begin_if(Builder *b, IrRef condition) {
    uint32_t then = new_block(b), otherwise = new_block(b);
    if (b->site.failed) return 0;
    terminate(b, IR_BRANCH, TN_HINT_NONE, condition, then, otherwise);
    position_at(b, then);
    return otherwise;
}

static void jump_and_go_on(Builder *b, uint32_t target, uint32_t next) {
    if (b->site.failed) return;
    terminate(b, IR_JUMP, 0, target, 0, 0);
    position_at(b, next);
}

static void on_elements(const Derivation *d) {
    Builder *b = d->b;
    Address counter = slot_for(b, b->cx->usize_type, 0);
    emit_store(b, counter, emit_constant(b, b->usize, 0), 0);
    uint32_t test = new_block(b);
    jump_and_go_on(b, test, test);
    IrRef index = emit_load(b, b->usize, counter, 0);
    uint32_t done =
        begin_if(b, emit_compare_immediate(b, IR_UNSIGNED_LT, index, d->to.type->length));
    Place to = place_element(b, &d->to, index), from = place_element(b, &d->from, index);
    call_witness(b, d->operation, &to, &from);
    emit_store(b, counter, emit_immediate(b, IR_ADD, index, 1), 0);
    jump_and_go_on(b, test, done);
}

static void on_variants(const Derivation *d) {
    Builder *b = d->b;
    const Type *type = d->to.type;
    IrRef tag = load_tag(b, &d->from).ref;
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!is_demanded(d, field->type)) continue;
        uint32_t next = begin_if(b, emit_compare_immediate(b, IR_EQ, tag, field->value));
        on_field(d, field);
        jump_and_go_on(b, next, next);
    }
}

static void derive(const Derivation *d) {
    const Type *type = d->to.type;
    if (d->operation != OPERATION_DESTROY) copy_bytes(d->b, &d->to, &d->from);
    if (type->kind == TN_KIND_ARRAY) {
        on_elements(d);
    } else if (type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION) {
        on_variants(d);
    } else {
        for (uint32_t i = 0; i < type->field_count; i++) on_field(d, &type->fields[i]);
    }
}

static void assign(const Derivation *d) {
    Builder *b = d->b;
    uint32_t done = begin_if(b, emit_compare(b, IR_NE, d->to.address.base, d->from.address.base));
    operate(b, OPERATION_DESTROY, &d->to, &d->to);
    operate(b, without_assigning(d->operation), &d->to, &d->from);
    jump_and_go_on(b, done, done);
}

/* A generic record's witness finds its parameters among the metadata's arguments. */
static void receive_arguments(Builder *b, TypeList parameters, IrRef metadata) {
    uint64_t offset = metadata_member_offset(b->cx, "arguments"), word = b->cx->usize_type->size;
    IrRef list = load_metadata_member(b, metadata, MACHINE_POINTER, offset),
          sources[TN_MAX_PARAMETERS];
    for (uint32_t i = 0; i < parameters.count; i++) {
        bool is_count = parameters.items[i]->kind == TN_KIND_COUNT;
        sources[i] = load_metadata_member(b, list, is_count ? b->usize : MACHINE_POINTER, i * word);
    }
    generic_open(b);
    for (uint32_t i = 0; i < parameters.count; i++)
        generic_provide(b, parameters.items[i], sources[i]);
}

static void build_witness(Builder *b, Type *type, Operation operation) {
    IrRef to = b->values.items[0].ref;
    IrRef from = operation == OPERATION_DESTROY ? to : b->values.items[1].ref;
    if (type->generic && !type_is_instance(type))
        receive_arguments(b, type->generic->parameters, b->values.items[2].ref);
    Derivation d = {b,
                    operation,
                    {type, .address = {to, 0, type->alignment}},
                    {type, .address = {from, 0, type->alignment}}};
    const OwnWitness *own = own_witness(type, operation);
    if (own)
        call_own(b, type, own, to, from);
    else if (is_assignment(operation))
        assign(&d);
    else
        derive(&d);
}

/* ---- Generated functions ---- */

static bool define(tn_module *m, Owed owed) {
    tn_func function = {symbol_handle(m, owed.function)};
    tn_builder *builder = tn_begin(m, function);
    Builder *b = ENTER(builder);
    if (b && owed.operation == OPERATION_CALL)
        build_thunk(b, owed.type);
    else if (b)
        build_witness(b, owed.type, owed.operation);
    tn_return_void(builder);
    return tn_end(builder);
}

/* One function may ask for others, which wait their turn so that a deep type needs no stack. */
bool module_define_owed_functions(tn_module *m) {
    PatternState *state = pattern_state(m);
    if (!state || state->is_defining) return state;
    OuterCall outer = outer_call(m->cx);
    bool has_failed = false;
    state->is_defining = true;
    while (state->owed.count) {
        Owed owed = vector_pop(&state->owed);
        if (define(m, owed)) continue;
        tn_drop(m, (tn_func){symbol_handle(m, owed.function)});
        map_free(state->heap, &state->generated);
        has_failed = true;
    }
    state->is_defining = false;
    outer_call_resume(&outer, has_failed);
    return !has_failed;
}

void define_owed_functions(Builder *b) {
    module_define_owed_functions(b->m);
}

IrRef emit_generated(Builder *b, Type *type, uint32_t operation) {
    const Symbol *function = b->site.failed ? NULL : generated_function(b->m, type, operation);
    define_owed_functions(b);
    return emit_symbol(b, function);
}
