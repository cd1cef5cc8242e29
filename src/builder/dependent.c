/* Finding a type's metadata, and the sizes, offsets, slots and tags that come from it. */
#include "builder/generic.h"
#include "builder/roots.h"
#include "builder/scalar.h"

/* What a Fact is. Any other is the word at that offset in the metadata, and none is at zero. */
enum { FACT_SOURCE };

/* ---- The prologue ---- */

void generic_open(Builder *b) {
    GenericFrame *frame = ARENA_NEW(&b->draft.scratch, GenericFrame);
    if (!frame) return;
    frame->body = new_block(b);
    if (b->site.failed) return;
    b->generic = frame;
    position_at(b, frame->body);
}

void generic_close(Builder *b) {
    position_at(b, 0);
    terminate(b, IR_JUMP, 0, b->generic->body, 0, 0);
}

/* A trip to the prologue changes no memory that a snapshot could have come from. */
typedef struct Trip {
    uint32_t block, epoch, scope, lifetime;
} Trip;

static Trip go_to_prologue(Builder *b) {
    Trip trip = {b->block, b->epoch, b->scope, b->lifetime};
    if (!b->generic || b->block == 0) return trip;
    b->scope = b->lifetime = 0;
    position_at(b, 0);
    return trip;
}

/* A function without a prologue stayed where it was, and a handler may have moved it on since. */
static void come_back(Builder *b, Trip trip) {
    b->scope = trip.scope;
    b->lifetime = trip.lifetime;
    if (b->generic && b->block != trip.block) position_at(b, trip.block);
    b->epoch = trip.epoch;
}

static IrRef recall(Builder *b, Type *type, uint64_t what) {
    for (const Fact *fact = b->generic ? b->generic->facts : NULL; fact; fact = fact->next)
        if (fact->what == what && fact->type == type) return fact->ref;
    return IR_NO_REF;
}

static IrRef remember(Builder *b, Type *type, uint64_t what, IrRef ref) {
    Fact *fact = b->generic ? ARENA_NEW(&b->draft.scratch, Fact) : NULL;
    if (!fact) return ref;
    *fact = (Fact){b->generic->facts, type, what, ref};
    b->generic->facts = fact;
    return ref;
}

static Type *canonical(Builder *b, Type *type) {
    return type_substitute(b->cx, type, (TypeList){0}, NULL);
}

void generic_provide(Builder *b, Type *type, IrRef source) {
    remember(b, canonical(b, type), FACT_SOURCE, source);
}

IrRef generic_source(Builder *b, Type *type) {
    return recall(b, canonical(b, type), FACT_SOURCE);
}

/* ---- Calling the runtime ---- */

static Type *address_type(Builder *b) {
    return type_plain_pointer(b->cx, b->cx->void_type, TN_POINTER_CONST);
}

/* Each operand is an address or a usize. */
static Type *signature_for(Builder *b, Type *result, const IrRef *operands, uint32_t count) {
    Type *params[MOST_RUNTIME_OPERANDS];
    for (uint32_t i = 0; i < count; i++)
        params[i] = machine_of(b, operands[i]) == b->usize ? b->cx->usize_type : address_type(b);
    return type_signature(b->cx, result, params, count, 0);
}

static IrRef call_plain(Builder *b, Type *signature, IrRef callee, const IrRef *operands,
                        uint32_t count) {
    const AbiPlan *plan = signature && !b->site.failed ? abi_plan(b->cx, signature) : NULL;
    if (!plan) return IR_NO_REF;
    Value values[MOST_RUNTIME_OPERANDS];
    for (uint32_t i = 0; i < count; i++)
        values[i] = scalar_value(signature->params[i], operands[i]);
    return emit_call(b, plan, callee, values).ref;
}

IrRef call_runtime(Builder *b, const char *name, Type *result, const IrRef *operands,
                   uint32_t count) {
    Type *signature = signature_for(b, result, operands, count);
    if (!signature || b->site.failed) return IR_NO_REF;
    IrRef callee = emit_symbol(b, module_support(b->m, SYMBOL_FUNCTION, name, signature));
    return call_plain(b, signature, callee, operands, count);
}

void call_with_addresses(Builder *b, IrRef callee, IrRef first, IrRef second, IrRef third) {
    const IrRef operands[] = {first, second, third};
    call_plain(b, signature_for(b, b->cx->void_type, operands, 3), callee, operands, 3);
}

/* ---- Metadata ---- */

static bool check_sources(Builder *b, Type *type, TypeList parameters) {
    for (uint32_t i = 0; i < parameters.count; i++)
        if (!recall(b, parameters.items[i], FACT_SOURCE))
            return builder_fail(
                b, TN_ERROR_TYPE, "%s is needed at run time, but '%s' is not generic over %s",
                name_of(b, type), symbol_label(b->function), parameters.items[i]->name);
    return true;
}

static IrRef list_sources(Builder *b, TypeList parameters) {
    if (parameters.count == 0) return emit_constant(b, MACHINE_POINTER, 0);
    const Type *word = b->cx->usize_type;
    Address list = new_slot(b, parameters.count * word->size, word->alignment);
    for (uint32_t i = 0; i < parameters.count; i++)
        emit_store(b, address_at(b, list, i * word->size),
                   recall(b, parameters.items[i], FACT_SOURCE), 0);
    return list.base;
}

static IrRef request_metadata(Builder *b, Type *type, const void *own) {
    const TypeList *parameters = type_parameters(b->cx, type);
    if (!parameters || !check_sources(b, type, *parameters)) return IR_NO_REF;
    const Symbol *pattern = pattern_symbol(b->m, (Subject){type, own}, find_panic_handler(b));
    define_owed_functions(b);
    if (b->site.failed) return IR_NO_REF;
    Trip trip = go_to_prologue(b);
    const IrRef operands[] = {emit_symbol(b, pattern), list_sources(b, *parameters)};
    IrRef metadata = call_runtime(b, "tn_rt_metadata", address_type(b), operands, 2);
    come_back(b, trip);
    return metadata;
}

IrRef emit_generic_argument(Builder *b, Type *type) {
    if (b->site.failed || !(type = canonical(b, type))) return IR_NO_REF;
    if (type->kind == TN_KIND_COUNT && !type_is_parameter(type))
        return emit_constant(b, b->usize, type->length);
    IrRef known = recall(b, type, FACT_SOURCE);
    return known ? known : remember(b, type, FACT_SOURCE, request_metadata(b, type, NULL));
}

IrRef emit_explained_argument(Builder *b, Type *type, const void *own) {
    if (!own || type->kind == TN_KIND_COUNT) return emit_generic_argument(b, type);
    if (b->site.failed || !(type = canonical(b, type))) return IR_NO_REF;
    return request_metadata(b, type, own);
}

IrRef load_metadata_member(Builder *b, IrRef metadata, Machine type, uint64_t offset) {
    Address start = {metadata, 0, b->cx->usize_type->alignment};
    return emit_load(b, type, address_at(b, start, offset), 0);
}

static IrRef metadata_word(Builder *b, Type *type, uint64_t offset) {
    IrRef word = recall(b, type, offset);
    if (word) return word;
    IrRef metadata = emit_generic_argument(b, type);
    Trip trip = go_to_prologue(b);
    word = load_metadata_member(b, metadata, b->usize, offset);
    come_back(b, trip);
    return remember(b, type, offset, word);
}

IrRef dynamic_size(Builder *b, Type *type) {
    return metadata_word(b, type, metadata_descriptor_offset(b->cx, "size"));
}

static IrRef dynamic_alignment(Builder *b, Type *type) {
    return metadata_word(b, type, metadata_descriptor_offset(b->cx, "alignment"));
}

static IrRef dynamic_offset(Builder *b, Type *record, uint32_t index) {
    return metadata_word(b, record, metadata_field_offset(b->cx, index));
}

/* ---- Storage ---- */

/* The machine aligns only to a constant, so this takes enough more to align by itself. */
IrRef dynamic_allocate(Builder *b, Type *type, IrRef count, uint32_t alignment) {
    IrRef mask = emit_immediate(b, IR_SUB, dynamic_alignment(b, type), 1);
    IrRef size = emit_binary(b, IR_ADD, b->usize, size_of_items(b, type, count), mask);
    IrRef block = emit_binary(b, IR_ALLOCATE, MACHINE_POINTER, size, alignment ? alignment : 1);
    IrRef negated =
        emit_binary(b, IR_SUB, b->usize, emit_constant(b, b->usize, 0), scalar_to_bits(b, block));
    IrRef padding = emit_binary(b, IR_AND, b->usize, negated, mask);
    return emit_with(b, IR_INDEX, 0, MACHINE_POINTER, block, padding, 1);
}

Address dynamic_slot(Builder *b, Type *type, uint32_t alignment) {
    check_no_roots(b, type, "in generic code");
    Trip trip = go_to_prologue(b);
    IrRef slot = dynamic_allocate(b, type, emit_constant(b, b->usize, 1), alignment);
    come_back(b, trip);
    return (Address){slot, 0, (uint32_t)max_u64(alignment, type->alignment)};
}

Address dynamic_field(Builder *b, const Place *place, const Field *field) {
    Type *record = place->type;
    Address address = place->address;
    bool is_at_start = record->kind == TN_KIND_UNION || record->kind == TN_KIND_OPTIONAL ||
                       record->field_count == 1;
    if (is_at_start) return address;
    IrRef offset = dynamic_offset(b, record, (uint32_t)(field - record->fields));
    address.base = emit_with(b, IR_INDEX, 0, MACHINE_POINTER, address.base, offset, 1);
    address.alignment = (uint32_t)min_u64(address.alignment, field->alignment);
    return address;
}

/* ---- Tags ---- */

IrRef dynamic_load_tag(Builder *b, const Place *place) {
    const IrRef operands[] = {emit_generic_argument(b, place->type),
                              address_ref(b, place->address)};
    uint32_t epoch = b->epoch;
    IrRef tag = call_runtime(b, "tn_rt_load_tag", type_integer(b->cx, 64, false), operands, 2);
    b->epoch = epoch;
    return tag;
}

/* Writing to a value that is being made disturbs no snapshot. */
static void write_through_runtime(Builder *b, const char *name, const Place *place, IrRef extra) {
    const IrRef operands[] = {emit_generic_argument(b, place->type), address_ref(b, place->address),
                              extra};
    uint32_t epoch = b->epoch;
    call_runtime(b, name, b->cx->void_type, operands, extra ? 3 : 2);
    if (place->flags & PLACE_FRESH) b->epoch = epoch;
}

void dynamic_store_tag(Builder *b, const Place *place, uint32_t variant, bool is_final) {
    write_through_runtime(b, is_final ? "tn_rt_store_tag" : "tn_rt_begin_variant", place,
                          emit_constant(b, b->usize, variant));
}

void dynamic_store_undefined(Builder *b, const Place *place) {
    write_through_runtime(b, "tn_rt_store_undefined", place, IR_NO_REF);
}

void dynamic_mend_niche(Builder *b, const Place *place) {
    write_through_runtime(b, "tn_rt_mend_niche", place, IR_NO_REF);
}

/* ---- The public calls ---- */

static tn_value publish_usize(Builder *b, IrRef ref) {
    return publish_in(b, scalar_value(b->cx->usize_type, ref), 0);
}

tn_value tn_size_value(tn_builder *builder, tn_type type) {
    Builder *b = ENTER(builder);
    Type *asked = b ? use_type(b, type) : NULL;
    return asked ? publish_usize(b, emit_size(b, asked)) : (tn_value){0};
}

tn_value tn_align_value(tn_builder *builder, tn_type type) {
    Builder *b = ENTER(builder);
    Type *asked = b ? use_type(b, type) : NULL;
    if (!asked) return (tn_value){0};
    return publish_usize(b, asked->has_dynamic_alignment
                                ? dynamic_alignment(b, asked)
                                : emit_constant(b, b->usize, asked->alignment));
}

tn_value tn_offset_value(tn_builder *builder, tn_type record, uint32_t index) {
    Builder *b = ENTER(builder);
    Type *asked = b ? use_type(b, record) : NULL;
    const Field *field = asked ? field_numbered(b, asked, index) : NULL;
    if (!field) return (tn_value){0};
    if (asked->is_dynamic) return publish_usize(b, dynamic_offset(b, asked, index));
    uint64_t offset = field_bit_offset(b->cx->target, asked, field) / 8;
    return publish_usize(b, emit_constant(b, b->usize, offset));
}

tn_value tn_count_value(tn_builder *builder, tn_type count) {
    Builder *b = ENTER(builder);
    Type *asked = b ? type_from_handle(b->cx, count) : NULL;
    if (!asked || (asked->kind != TN_KIND_COUNT && !builder_fail_kind(b, "a count", asked)))
        return (tn_value){0};
    return publish_usize(b, emit_generic_argument(b, asked));
}

static tn_value metadata_value(Builder *b, tn_type type, const void *own) {
    Type *asked = b ? use_type(b, type) : NULL;
    if (!asked) return (tn_value){0};
    IrRef metadata = emit_explained_argument(b, asked, own);
    return publish_scalar(b, address_type(b), metadata);
}

tn_value tn_metadata_value(tn_builder *builder, tn_type type) {
    return metadata_value(ENTER(builder), type, NULL);
}

tn_value tn_explained_metadata(tn_builder *builder, tn_type type, const void *own) {
    return metadata_value(ENTER(builder), type, own);
}

tn_place tn_raw_contents(tn_builder *builder, tn_place raw) {
    Builder *b = ENTER(builder);
    Place place;
    if (!b || !use_sized_place(b, raw, &place) ||
        (!type_is_raw(place.type) && !builder_fail_kind(b, "a raw layout", place.type)))
        return (tn_place){0};
    return publish_place(b, place_field(b, &place, place.type->fields));
}
