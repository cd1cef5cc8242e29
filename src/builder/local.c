/* Stack storage: locals, their scopes and their names, and allocation at run time. */
#include "builder/generic.h"
#include "builder/roots.h"
#include "tenon/place.h"
#include "types/alias.h"

static void describe(Builder *b, const char *name, Type *type, const Alias *spelling, IrRef slot,
                     uint32_t parameter) {
    const char *kept = arena_string(b->draft.kept, name, strlen(name));
    if (kept)
        vector_push(
            b->heap, &b->draft.variables,
            {kept, type, slot, parameter ? 0 : b->scope, parameter, b->site.location, spelling});
}

static void begin_lifetime(Builder *b, IrRef slot) {
    uint32_t begin = b->draft.code.count;
    DraftLifetime lifetime = {.begin = begin,
                              .end = UINT32_MAX,
                              .parent = b->lifetime,
                              .scope = b->scope,
                              .earliest_source = begin,
                              .latest_source = begin};
    if (emit_unary(b, IR_SLOT_BEGIN, MACHINE_NONE, slot) &&
        vector_push(b->heap, &b->draft.lifetimes, lifetime))
        b->lifetime = b->draft.lifetimes.count;
}

static void end_lifetime(Builder *b) {
    DraftLifetime *lifetime = draft_lifetime(&b->draft, b->lifetime);
    IrRef slot = b->draft.code.items[lifetime->begin].a;
    lifetime->has_end_hint = !is_terminated(b) && emit_unary(b, IR_SLOT_END, MACHINE_NONE, slot);
    lifetime->end = b->draft.code.count;
    b->lifetime = lifetime->parent;
}

static tn_place new_local(Builder *b, tn_type handle, const char *name, uint32_t alignment) {
    Type *type = use_type(b, handle);
    if (!type) return (tn_place){0};
    const Alias *spelling = alias_from_handle(b->cx, handle);
    if (!alignment) alignment = alias_alignment(spelling);
    Place place = {.type = type, .address = slot_for(b, type, alignment)};
    if (alignment) place.address.alignment = alignment;
    if (alignment) place.flags = PLACE_OVERALIGNED;
    /* Its storage is no slot of the frame, which is all that scopes and debuggers know. */
    if (type->is_dynamic) return publish_place_in(b, place, 0);
    if (name) describe(b, name, type, spelling, place.address.base, 0);
    if (b->scope != 0 && !is_terminated(b)) begin_lifetime(b, place.address.base);
    return publish_place_in(b, place, 0);
}

tn_place tn_local(tn_builder *builder, tn_type type, const char *name) {
    Builder *b = ENTER(builder);
    return b ? new_local(b, type, name, 0) : (tn_place){0};
}

tn_place tn_local_aligned(tn_builder *builder, tn_type type, const char *name, uint32_t alignment) {
    Builder *b = ENTER(builder);
    if (!b || !type_check_alignment(b->cx, alignment, b->site.location)) return (tn_place){0};
    return new_local(b, type, name, alignment);
}

/* Whether the value was just made, and nothing else knows of its slot. */
static bool can_give_storage(const Builder *b, tn_value handle, const Value *value) {
    const Fresh *fresh = &b->fresh;
    return value->holding == HELD_IN_MEMORY && fresh->slot && value->memory.base == fresh->slot &&
           !value->type->is_dynamic && !value->type->has_roots && !is_terminated(b) &&
           handle.index == fresh->value_count && b->values.count == fresh->value_count + 1 &&
           b->places.count == fresh->place_count &&
           b->draft.variables.count == fresh->variable_count;
}

/* The value goes on as a load of the local, so it is copied only if it is used after a change. */
static tn_place take_storage(Builder *b, tn_value handle, const Value *value, const char *name) {
    Place place = {.type = value->type, .address = value->memory};
    if (name) describe(b, name, place.type, NULL, place.address.base, 0);
    Value loaded = load_value(b, &place);
    loaded.block = value->block;
    b->values.items[handle.index] = loaded;
    b->fresh.slot = IR_NO_REF;
    return publish_place_in(b, place, 0);
}

tn_place tn_local_from(tn_builder *builder, tn_type type, const char *name, tn_value value) {
    Builder *b = ENTER(builder);
    Value first;
    if (!b || !peek_value(b, value, &first)) return (tn_place){0};
    if (can_give_storage(b, value, &first) && use_type(b, type) == first.type &&
        !alias_from_handle(b->cx, type))
        return take_storage(b, value, &first, name);
    tn_place local = new_local(b, type, name, 0);
    if (b->site.failed) return (tn_place){0};
    Place place = b->places.items[~local.index];
    store_checked(b, &place, value);
    return b->site.failed ? (tn_place){0} : local;
}

/* ---- Scopes ---- */

static void begin_scope(Builder *b, const IrInlined *inlined) {
    if (!vector_push(b->heap, &b->draft.scopes, {b->scope, b->site.location, inlined})) return;
    b->scope = b->draft.scopes.count - 1;
    begin_run(b);
}

void tn_scope_begin(tn_builder *builder) {
    Builder *b = ENTER(builder);
    if (b) begin_scope(b, NULL);
}

void tn_scope_begin_inlined(tn_builder *builder, const char *name, tn_location source) {
    Builder *b = ENTER(builder);
    if (!b || !context_check_file(b->cx, source.file)) return;
    if (!name || !*name) {
        builder_fail(b, TN_ERROR_ARGUMENT, "an inlined function needs a name");
        return;
    }
    IrInlined inlined = {arena_string(b->draft.kept, name, strlen(name)), source};
    if (inlined.name) begin_scope(b, arena_copy(b->draft.kept, &inlined, sizeof inlined));
}

void tn_scope_end(tn_builder *builder) {
    Builder *b = ENTER(builder);
    if (!b) return;
    if (b->scope == 0) {
        builder_fail(b, TN_ERROR_STATE, "no scope has begun");
        return;
    }
    while (b->lifetime && draft_lifetime(&b->draft, b->lifetime)->scope == b->scope)
        end_lifetime(b);
    b->scope = b->draft.scopes.items[b->scope].parent;
    begin_run(b);
}

/* ---- Names of values ---- */

static void name_value(Builder *b, tn_value value, const char *name, uint32_t parameter) {
    Value named;
    const Alias *signature = b->function->spelling;
    const Alias *spelling = signature && parameter ? signature->params[parameter - 1] : NULL;
    if (name && peek_value(b, value, &named) && !named.type->is_dynamic)
        describe(b, name, named.type, spelling, value_copy(b, &named, 0).base, parameter);
}

void tn_name_value(tn_builder *builder, tn_value value, const char *name) {
    Builder *b = ENTER(builder);
    if (b) name_value(b, value, name, 0);
}

void tn_name_param(tn_builder *builder, uint32_t index, const char *name) {
    Builder *b = ENTER(builder);
    if (!b || !module_check_param(b->m, b->function, index)) return;
    VECTOR_EACH (variable, &b->draft.variables) {
        if (variable->parameter != index + 1) continue;
        builder_fail(b, TN_ERROR_STATE, "parameter %u is already named '%s'", index,
                     variable->name);
        return;
    }
    name_value(b, (tn_value){b->serial, index}, name, index + 1);
}

/* ---- Run-time sizes ---- */

static tn_value many_pointer(Builder *b, Type *element, uint32_t alignment, IrRef ref) {
    Type *type = type_pointer(b->cx, element, TN_POINTER_MANY, alignment, (tn_bit_range){0});
    return type && type_lay_out(b->cx, type) ? publish_scalar(b, type, ref) : (tn_value){0};
}

static tn_value stack_allocate(Builder *b, tn_type element, tn_value count, uint32_t alignment) {
    Type *type = use_type(b, element);
    IrRef items;
    if (!type || !use_count(b, count, &items) ||
        !check_no_roots(b, type, "on the stack beyond the frame"))
        return (tn_value){0};
    uint32_t raised = alignment > type->alignment ? alignment : 0;
    if (type->is_dynamic) return many_pointer(b, type, 0, dynamic_allocate(b, type, items, raised));
    IrRef size = size_of_items(b, type, items);
    IrRef ref =
        emit_binary(b, IR_ALLOCATE, MACHINE_POINTER, size, raised ? raised : type->alignment);
    return many_pointer(b, type, raised, ref);
}

tn_value tn_stack_allocate(tn_builder *builder, tn_type element, tn_value count) {
    Builder *b = ENTER(builder);
    return b ? stack_allocate(b, element, count, 1) : (tn_value){0};
}

tn_value tn_stack_allocate_aligned(tn_builder *builder, tn_type element, tn_value count,
                                   uint32_t alignment) {
    Builder *b = ENTER(builder);
    if (!b || !type_check_alignment(b->cx, alignment, b->site.location)) return (tn_value){0};
    return stack_allocate(b, element, count, alignment);
}

tn_value tn_stack_save(tn_builder *builder) {
    Builder *b = ENTER(builder);
    if (!b) return (tn_value){0};
    return many_pointer(b, b->cx->byte_type, 0, emit_unary(b, IR_STACK_SAVE, MACHINE_POINTER, 0));
}

void tn_stack_restore(tn_builder *builder, tn_value mark) {
    Builder *b = ENTER(builder);
    Type *type = b ? type_plain_pointer(b->cx, b->cx->byte_type, TN_POINTER_MANY) : NULL;
    Value saved;
    if (!type || !use_value_as(b, mark, type, "the mark", UNNUMBERED, &saved)) return;
    emit_unary(b, IR_STACK_RESTORE, MACHINE_NONE, saved.ref);
}
