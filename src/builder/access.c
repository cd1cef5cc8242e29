/* Loading and storing whole values. Every copy of an aggregate is made here. */
#include "builder/generic.h"
#include "builder/roots.h"
#include "builder/scalar.h"
#include "tenon/place.h"

/* A constant up to this size is stored piece by piece, and needs no place in the output. */
enum { INLINE_CONSTANT_SIZE = 32, WIDEST_HOST = sizeof(uint128) };

/* ---- Runs of bytes ---- */

/* Where the piece at `offset` of a run of `size` bytes stands in the integer that they make. */
static uint32_t piece_shift(const Builder *b, uint32_t size, uint32_t offset, uint32_t piece) {
    return 8 * (b->cx->target->facts.big_endian ? size - offset - piece : offset);
}

IrRef load_bytes(Builder *b, Address from, uint32_t size, uint32_t flags) {
    Machine whole = machine_integer(8 * size);
    IrRef bits = IR_NO_REF;
    for (uint32_t offset = 0, piece; offset < size; offset += piece) {
        piece = 1U << floor_log2(size - offset);
        IrRef part = emit_load(b, machine_integer(8 * piece), address_at(b, from, offset), flags);
        part = scalar_resize(b, part, whole, false);
        uint32_t shift = piece_shift(b, size, offset, piece);
        if (shift > 0) part = emit_immediate(b, IR_SHL, part, shift);
        bits = bits ? emit_binary(b, IR_OR, whole, bits, part) : part;
    }
    return bits;
}

void store_bytes(Builder *b, Address to, IrRef bits, uint32_t size, uint32_t flags) {
    for (uint32_t offset = 0, piece; offset < size; offset += piece) {
        piece = 1U << floor_log2(size - offset);
        uint32_t shift = piece_shift(b, size, offset, piece);
        IrRef part = shift > 0 ? emit_immediate(b, IR_SHR_UNSIGNED, bits, shift) : bits;
        part = scalar_resize(b, part, machine_integer(8 * piece), false);
        emit_store(b, address_at(b, to, offset), part, flags);
    }
}

/* ---- Bit ranges ---- */

/* A packed 128-bit bit-field can straddle 17 bytes: the 16 that hold its low bits, and one more. */
static void split_range(Builder *b, const Place *place, Place *low, Place *high) {
    bool big_endian = b->cx->target->facts.big_endian;
    uint16_t low_width = 8 * WIDEST_HOST - place->bits.offset;
    *low = *high = *place;
    low->address = address_at(b, place->address, big_endian ? 1 : 0);
    low->bits = (tn_bit_range){WIDEST_HOST, place->bits.offset, low_width};
    high->address = address_at(b, place->address, big_endian ? 0 : WIDEST_HOST);
    high->bits = (tn_bit_range){1, 0, place->bits.width - low_width};
}

static IrRef load_range(Builder *b, const Place *place) {
    tn_bit_range bits = place->bits;
    if (bits.host_size <= WIDEST_HOST) {
        IrRef host = load_bytes(b, place->address, bits.host_size, place->flags);
        return scalar_extract(b, place->type, host, bits.offset, bits.width);
    }
    Place low, high;
    split_range(b, place, &low, &high);
    IrRef lower = scalar_deposit(b, load_range(b, &low), MACHINE_I128, 0, low.bits.width);
    IrRef upper = emit_immediate(b, IR_SHL, load_range(b, &high), low.bits.width);
    return emit_binary(b, IR_OR, MACHINE_I128, lower, upper);
}

static void store_range(Builder *b, const Place *place, IrRef x) {
    tn_bit_range bits = place->bits;
    if (bits.host_size > WIDEST_HOST) {
        Place low, high;
        split_range(b, place, &low, &high);
        store_range(b, &low, x);
        store_range(b, &high, emit_immediate(b, IR_SHR_UNSIGNED, x, low.bits.width));
        return;
    }
    Machine whole = machine_integer(8 * bits.host_size);
    IrRef host = load_bytes(b, place->address, bits.host_size, place->flags);
    IrRef others = emit_immediate(b, IR_AND, host, ~(low_bits(bits.width) << bits.offset));
    IrRef own = scalar_deposit(b, x, whole, bits.offset, bits.width);
    store_bytes(b, place->address, emit_binary(b, IR_OR, whole, others, own), bits.host_size,
                place->flags);
}

/* ---- Copies and snapshots ---- */

static void copy_value(Builder *b, Type *type, Address to, Address from, uint32_t flags,
                       bool may_overlap) {
    uint32_t access = access_flags(min_u64(to.alignment, from.alignment), flags);
    IrRef size = emit_size(b, type);
    IrRef source = address_ref(b, from);
    emit_with(b, IR_COPY, access | (may_overlap ? IR_MAY_OVERLAP : 0), MACHINE_NONE,
              address_ref(b, to), source, size);
}

static Value take_snapshot(Builder *b, const Place *place) {
    IrRef placeholder = emit_unary(b, IR_NOTHING, MACHINE_NONE, 0);
    emit_unary(b, IR_NOTHING, MACHINE_NONE, 0);
    if (b->site.failed ||
        !vector_push(b->heap, &b->snapshots, {place->address, b->epoch, placeholder, IR_NO_REF}))
        return memory_value(place->type, place->address);
    return (Value){
        .type = place->type, .snapshot = b->snapshots.count - 1, .holding = HELD_AS_SNAPSHOT};
}

static Address develop_snapshot(Builder *b, Type *type, Snapshot *snapshot) {
    if (snapshot->copy) return (Address){snapshot->copy, 0, type->alignment};
    Address source = snapshot->source, copy = slot_for(b, type, 0);
    IrRef size = emit_size(b, type);
    IrInstruction *placeholders = draft_instruction(&b->draft, snapshot->placeholder);
    if (source.offset > 0)
        placeholders[0] = (IrInstruction){
            .op = IR_OFFSET, .type = MACHINE_POINTER, .a = source.base, .b = source.offset};
    placeholders[1] = (IrInstruction){
        .op = IR_COPY,
        .flags = access_flags(min_u64(copy.alignment, source.alignment), 0),
        .a = copy.base,
        .b = source.offset > 0 ? snapshot->placeholder : source.base,
        .c = size,
    };
    snapshot->copy = copy.base;
    return copy;
}

Address value_copy(Builder *b, const Value *value, uint32_t alignment) {
    Place copy = {value->type, slot_for(b, value->type, alignment), .flags = PLACE_FRESH};
    store_value(b, &copy, value);
    return copy.address;
}

static Address literal_address(Builder *b, Constant *constant) {
    Symbol *literal = module_literal(b->m, constant);
    IrRef ref = emit_symbol(b, literal);
    return (Address){ref, 0, constant->type->alignment};
}

Address value_frozen(Builder *b, const Value *value, uint32_t alignment) {
    Address address;
    switch (value->holding) {
    case HELD_IN_MEMORY: address = value->memory; break;
    case HELD_AS_CONSTANT: address = literal_address(b, value->constant); break;
    case HELD_AS_SNAPSHOT:
        address = develop_snapshot(b, value->type, &b->snapshots.items[value->snapshot]);
        break;
    default: return value_copy(b, value, alignment);
    }
    return address.alignment >= alignment ? address : value_copy(b, value, alignment);
}

Place value_source(Builder *b, const Value *value) {
    if (value->holding == HELD_AS_SNAPSHOT) {
        const Snapshot *snapshot = &b->snapshots.items[value->snapshot];
        if (snapshot->epoch == b->epoch)
            return (Place){.type = value->type, .address = snapshot->source};
    }
    return (Place){value->type, value_frozen(b, value, 1), .flags = PLACE_CONST | PLACE_FROZEN};
}

/* ---- Loading ---- */

static Value load_aggregate(Builder *b, const Place *place) {
    if (place->flags & PLACE_VOLATILE) {
        Address copy = slot_for(b, place->type, 0);
        copy_value(b, place->type, copy, place->address, place->flags, false);
        return memory_value(place->type, copy);
    }
    return place->flags & PLACE_FROZEN ? memory_value(place->type, place->address)
                                       : take_snapshot(b, place);
}

Value load_value(Builder *b, const Place *place) {
    Type *type = place->type;
    switch (type->form) {
    case FORM_SCALAR: {
        if (UNLIKELY(place->bits.host_size)) return scalar_value(type, load_range(b, place));
        IrRef ref = emit_load(b, type->machine, place->address, place->flags);
        Scalar scalar = {type->machine, type->bits, type->is_signed};
        return scalar_value(type, scalar_normalize(b, scalar, ref));
    }
    case FORM_PAIR: {
        Address length = address_at(b, place->address, type->fields[1].offset);
        IrRef pointer = emit_load(b, MACHINE_POINTER, place->address, place->flags);
        return (Value){type, .ref = pointer,
                       .length = emit_load(b, b->usize, length, place->flags)};
    }
    case FORM_MEMORY: return load_aggregate(b, place);
    default: return empty_value(b, type);
    }
}

Value finish_fresh(Builder *b, const Place *place) {
    return load_value(b, &(Place){place->type, place->address, .flags = PLACE_FROZEN});
}

/* ---- Storing ---- */

static void store_undefined(Builder *b, const Place *place) {
    if (place->type->is_dynamic) dynamic_store_undefined(b, place);
    if (place->type->has_roots) clear_roots(b, place);
    Niche niche = place->type->niche;
    if (niche.size == 0 || place->bits.host_size) return;
    IrRef valid = emit_constant(b, machine_integer(8 * niche.size), niche.valid);
    emit_store(b, address_at(b, place->address, niche.offset), valid, place->flags);
}

static void store_in_pieces(Builder *b, const Place *place, const Constant *constant) {
    uint32_t size = (uint32_t)constant->type->size;
    for (uint32_t offset = 0, piece; offset < size; offset += piece) {
        piece = 1U << floor_log2(min_u64(size - offset, sizeof(uint64_t)));
        uint128 bits = constant_read(b->cx->target, constant, offset, piece);
        IrRef ref = emit_constant(b, machine_integer(8 * piece), bits);
        emit_store(b, address_at(b, place->address, offset), ref, place->flags);
    }
}

/* False when the constant is best copied from a literal. */
static bool store_constant(Builder *b, const Place *place, const Constant *constant) {
    if (constant->relocation_count > 0) return false;
    if (constant->type->size <= INLINE_CONSTANT_SIZE) {
        store_in_pieces(b, place, constant);
        return true;
    }
    if (constant->bytes) return false;
    IrRef zero = emit_constant(b, MACHINE_I8, 0);
    IrRef size = emit_constant(b, b->usize, constant->type->size);
    emit_with(b, IR_FILL, access_flags(place->address.alignment, place->flags), MACHINE_NONE,
              address_ref(b, place->address), zero, size);
    return true;
}

/* Two values of one type overlap in part only through a union or a pointer cast. */
static bool may_overlap(const Builder *b, const Place *to, const Place *from) {
    if (to->flags & PLACE_FRESH || from->flags & PLACE_FROZEN) return false;
    if (to->type->is_dynamic) return true;
    Address x = to->address, y = from->address;
    if (x.base == y.base)
        return x.offset != y.offset &&
               max_u64(x.offset, y.offset) - min_u64(x.offset, y.offset) < to->type->size;
    return instruction_of(b, x.base)->op != IR_SLOT || instruction_of(b, y.base)->op != IR_SLOT;
}

static void store_aggregate(Builder *b, const Place *place, const Value *value) {
    if (value->holding == HELD_AS_CONSTANT && store_constant(b, place, value->constant)) return;
    Place source = value_source(b, value);
    bool is_same = source.address.base == place->address.base &&
                   source.address.offset == place->address.offset;
    if (is_same && !(place->flags & PLACE_VOLATILE)) return;
    copy_value(b, place->type, place->address, source.address, place->flags,
               may_overlap(b, place, &source));
    if (UNLIKELY(place->flags & PLACE_HOLDS_TAG)) mend_niche(b, place);
}

static void store_registers(Builder *b, const Place *place, Value value) {
    if (UNLIKELY(value.holding == HELD_AS_CONSTANT)) value_make_lazy(b, &value);
    if (UNLIKELY(place->flags & PLACE_HOLDS_TAG))
        value.ref = mended_scalar(b, value.type, value.ref);
    if (UNLIKELY(place->bits.host_size)) {
        store_range(b, place, value.ref);
        return;
    }
    emit_store(b, place->address, value.ref, place->flags);
    if (value.type->form == FORM_PAIR)
        emit_store(b, address_at(b, place->address, value.type->fields[1].offset), value.length,
                   place->flags);
}

void store_value(Builder *b, const Place *place, const Value *value) {
    if (value->type->form == FORM_EMPTY) return;
    if (UNLIKELY(value->holding == HELD_AS_UNDEFINED))
        store_undefined(b, place);
    else if (value->type->form == FORM_MEMORY)
        store_aggregate(b, place, value);
    else
        store_registers(b, place, *value);
}

/* ---- The public calls ---- */

bool use_sized_place(Builder *b, tn_place handle, Place *place) {
    return use_place(b, handle, place) && type_lay_out(b->cx, place->type);
}

bool use_writable_place(Builder *b, tn_place handle, Place *place) {
    if (!use_sized_place(b, handle, place)) return false;
    return !(place->flags & PLACE_CONST) ||
           builder_fail(b, TN_ERROR_CONST, "cannot write to a const place of type %s",
                        name_of(b, place->type));
}

tn_value tn_load(tn_builder *builder, tn_place place) {
    Builder *b = ENTER(builder);
    Place from;
    if (!b || !use_sized_place(b, place, &from)) return (tn_value){0};
    return publish(b, load_value(b, &from));
}

void store_checked(Builder *b, const Place *to, tn_value value) {
    Value stored;
    if (!peek_value(b, value, &stored)) return;
    if (accepts(b, to->type, stored.type))
        store_value(b, to, &stored);
    else
        context_fail_types(b->cx, to->type, stored.type, "cannot store %s in a place of type %s",
                           name_of(b, stored.type), name_of(b, to->type));
}

void tn_store(tn_builder *builder, tn_place place, tn_value value) {
    Builder *b = ENTER(builder);
    Place to;
    if (b && use_writable_place(b, place, &to)) store_checked(b, &to, value);
}
