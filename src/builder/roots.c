#include "builder/roots.h"

#include "builder/value.h"
#include "ir/roots.h"

void note_root_slot(Builder *b, Address slot, Type *type) {
    if (type->size > 0) vector_push(b->heap, &b->draft.root_slots, {slot.base, type});
}

void clear_roots(Builder *b, const Place *place) {
    if (place->type->is_dynamic || place->bits.host_size) return;
    IrRef zero = emit_constant(b, MACHINE_I8, 0);
    IrRef size = emit_constant(b, b->usize, place->type->size);
    emit_with(b, IR_FILL, access_flags(place->address.alignment, place->flags), MACHINE_NONE,
              address_ref(b, place->address), zero, size);
}

bool check_no_roots(Builder *b, const Type *type, const char *where) {
    return !type->has_roots ||
           context_fail_types(b->cx, NULL, type,
                              "a collector could not find the managed pointers of %s %s",
                              name_of(b, type), where);
}

/* ---- Sealing ---- */

static bool is_managed_in_register(const Value *value) {
    return value->type->has_roots && value->holding == HELD_IN_REGISTERS &&
           value->type->form != FORM_EMPTY;
}

/* Whatever a front end can use after a call, it has a handle for. */
static RootMarks mark_roots(Builder *b, const IrFunction *body) {
    Draft *draft = &b->draft;
    RootMarks marks = {ARENA_ARRAY(&draft->scratch, bool, body->instruction_count),
                       ARENA_ARRAY(&draft->scratch, Type *, body->instruction_count)};
    if (!marks.is_managed || !marks.slot_types) return marks;
    VECTOR_EACH (slot, &draft->root_slots) marks.slot_types[slot->ref] = slot->type;
    VECTOR_EACH (value, &b->values) {
        if (!is_managed_in_register(value)) continue;
        IrRef ref = value->ref;
        marks.is_managed[ref & DRAFT_PLACED ? draft->sealed_refs[ref ^ DRAFT_PLACED] : ref] = true;
    }
    return marks;
}

const IrFunction *seal_with_roots(Builder *b) {
    Draft *draft = &b->draft;
    bool has_roots = draft->root_slots.count > 0;
    VECTOR_EACH (value, &b->values) {
        if (value->type->is_dynamic && !check_no_roots(b, value->type, "in generic code"))
            return NULL;
        has_roots |= is_managed_in_register(value);
    }
    if (has_roots && !(draft->sealed_refs = ARENA_ARRAY(&draft->scratch, IrRef, draft->code.count)))
        return NULL;
    IrFunction *body = draft_seal(draft, b->m, b->function->id, b->plan);
    if (!body || !has_roots) return body;
    RootMarks marks = mark_roots(b, body);
    bool is_kept =
        !b->site.failed && ir_keep_roots(b->m, body, marks, draft->kept, &draft->scratch);
    return is_kept ? body : NULL;
}
