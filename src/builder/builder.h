/* The builder's state, and the first steps of every call: entering, and emitting instructions.
 *
 * Whatever fails during a call sets `site.failed`. From then on emitting gives IR_NO_REF and
 * publishing gives a zeroed handle, so the lowering need not test each step. */
#pragma once

#include "ir/draft.h"
#include "tenon/builder.h"

/* An offset stays below ADDRESS_OFFSET_LIMIT, with room for the pieces of a small value. */
typedef struct Address {
    IrRef base;
    uint32_t offset;
    uint32_t alignment; /* of the sum */
} Address;

enum { ADDRESS_OFFSET_LIMIT = 1 << 29, FRAME_SIZE_LIMIT = 1 << 30 };

typedef enum Holding {
    HELD_IN_REGISTERS, /* any form but FORM_MEMORY */
    HELD_IN_MEMORY,    /* that nothing changes while the value can be used */
    HELD_AS_SNAPSHOT,
    HELD_AS_CONSTANT, /* not yet made: an aggregate, or what needs an instruction at each use */
    HELD_AS_UNDEFINED,
} Holding;

typedef struct Value {
    Type *type; /* laid out */
    union {
        struct {
            IrRef ref, length; /* `length` is a slice's */
        };
        Address memory;
        uint32_t snapshot;
        Constant *constant;
    };
    uint32_t block; /* where it was made; the entry block if it can be used anywhere */
    uint8_t holding;
} Value;

/* An aggregate that was loaded. Until memory may have changed, its uses read the source. The first
 * later use turns two placeholders, left where the load was, into a copy. */
typedef struct Snapshot {
    Address source;
    uint32_t epoch;
    IrRef placeholder;
    IrRef copy; /* its slot, once it has one */
} Snapshot;

enum {
    PLACE_CONST = TN_POINTER_CONST,
    PLACE_VOLATILE = TN_POINTER_VOLATILE,
    PLACE_FROZEN = 4,      /* nothing changes it, so a load needs no snapshot */
    PLACE_OVERALIGNED = 8, /* it was declared so, and a pointer to it says so */
    PLACE_FRESH = 16,      /* a value being made: no snapshot can have it as its source */
    PLACE_HOLDS_TAG = 32,  /* it is in a payload whose niche is the tag of what surrounds it */
    /* It came from a pointer that states an alignment, which a dynamic type's own may exceed. */
    PLACE_ALIGNED_AS_STATED = 64,
};

typedef struct Place {
    Type *type;
    Address address;
    uint32_t block;
    tn_bit_range bits;
    uint8_t flags;
} Place;

static inline bool may_be_misaligned(const Place *place) {
    return place->address.alignment < place->type->alignment ||
           (place->flags & PLACE_ALIGNED_AS_STATED && place->type->has_dynamic_alignment);
}

/* The storage of the latest value to be made, and how long the lists were before that. */
typedef struct Fresh {
    IrRef slot; /* none once control has moved to a block */
    uint32_t code_count, variable_count, value_count, place_count;
} Fresh;

/* For label.c. */
typedef struct Labels {
    uint32_t count;
    uint32_t dispatch; /* the block that goes to the label in `chosen`, or zero */
    Address chosen;
} Labels;

typedef struct Builder {
    CallSite site;
    tn_context *cx;
    tn_module *m;
    Heap *heap;
    uint32_t serial;
    Machine usize;
    Symbol *function;
    const AbiPlan *plan;
    tn_builder *handle;

    Draft draft;
    uint32_t block;      /* the current one */
    uint32_t code_limit; /* the code's capacity, or zero while the block is terminated */
    uint32_t scope;
    uint32_t lifetime; /* of the latest local that is in a scope */
    uint32_t epoch;    /* counts the points where memory may change, or control may arrive */
    uint8_t float_flags;
    uint64_t frame_size;
    IrRef result_slot;
    IrRef path; /* the text of `path_file`, once a check has needed it */
    tn_file path_file;
    Fresh fresh;
    Labels labels;
    struct GenericFrame *generic; /* NULL unless the function has generic parameters */
    struct Handlers *handlers;    /* of the latest function that had any, or NULL */
    uint32_t handler;             /* the current one, or zero */

    VECTOR(Value) values; /* the parameters come first */
    VECTOR(Place) places;
    VECTOR(Snapshot) snapshots;
    VECTOR(struct BlockParameter) block_parameters;
} Builder;

/* The state is lent from the module's pool while the function is being built. */
struct tn_builder {
    Builder *state;
    tn_module *m;
    bool failed;
    tn_builder *next; /* among those of dropped functions */
};

typedef struct BlockParameter {
    Place place;
    tn_value value;
} BlockParameter;

/* ---- Entering and failing ---- */

void builder_fail_ended(tn_builder *handle, const char *call) __attribute__((cold));

/* Begins a public call. NULL when there is nothing more to do. */
static inline Builder *builder_enter(tn_builder *handle, const char *call) {
    Builder *b = handle ? handle->state : NULL;
    if (UNLIKELY(!b)) {
        builder_fail_ended(handle, call);
        return NULL;
    }
    b->site.name = call;
    b->cx->site = &b->site;
    return b->site.failed ? NULL : b;
}

#define ENTER(handle) builder_enter(handle, __func__)

/* These record an error and return false. */
#define builder_fail(b, code, ...) context_fail((b)->cx, code, __VA_ARGS__)
/* "expected `wanted`, found `type`", where `wanted` describes a kind of type. */
bool builder_fail_kind(Builder *b, const char *wanted, const Type *type) __attribute__((cold));
/* For an enum argument that is none of its enumerators. */
bool builder_check_choice(Builder *b, const char *what, uint32_t given, uint32_t highest);
/* "`subject` 2 `noun`s, but 1 was given", where `subject` is such as "Point has". */
bool builder_fail_count(Builder *b, const char *subject, uint64_t wanted, const char *noun,
                        size_t given) __attribute__((cold));
/* For a list that is null though it has items. */
bool builder_check_list(Builder *b, const void *items, size_t count);

static inline const char *name_of(Builder *b, const Type *type) {
    return type_name(b->cx, type);
}

/* The type behind a handle, laid out. */
static inline Type *use_type(Builder *b, tn_type handle) {
    Type *type = type_from_handle(b->cx, handle);
    return type && type_lay_out(b->cx, type) ? type : NULL;
}

static inline bool same_type(Builder *b, Type *x, Type *y) {
    return LIKELY(x == y) || type_same(b->cx, x, y);
}

static inline bool accepts(Builder *b, Type *to, Type *from) {
    return LIKELY(to == from) || type_accepts(b->cx, to, from);
}

/* Notes that the current block uses something that `block` defines. */
void note_crossing(Builder *b, uint32_t block);

static inline void note_use(Builder *b, uint32_t block) {
    if (block != b->block && block != 0) note_crossing(b, block);
}

/* ---- Emitting ---- */

bool make_room_for_code(Builder *b);

/* Every instruction of a block is made here, so no snapshot can miss a change to memory. */
static inline IrRef emit_with(Builder *b, IrOp op, uint32_t flags, Machine type, uint32_t x,
                              uint32_t y, uint32_t z) {
    if (UNLIKELY(b->draft.code.count >= b->code_limit) && !make_room_for_code(b)) return IR_NO_REF;
    b->draft.code.items[b->draft.code.count] =
        (IrInstruction){.op = op, .flags = flags, .type = type, .a = x, .b = y, .c = z};
    b->epoch += ir_disturbs_loads(op, flags);
    return DRAFT_PLACED | b->draft.code.count++;
}

static inline IrRef emit_unary(Builder *b, IrOp op, Machine type, IrRef x) {
    return emit_with(b, op, 0, type, x, 0, 0);
}

static inline IrRef emit_binary(Builder *b, IrOp op, Machine type, IrRef x, IrRef y) {
    return emit_with(b, op, 0, type, x, y, 0);
}

static inline IrRef emit_leaf(Builder *b, IrOp op, Machine type, uint32_t x, uint64_t number) {
    if (!vector_reserve(b->heap, &b->draft.leaves, 1)) return IR_NO_REF;
    b->draft.leaves.items[b->draft.leaves.count] = (IrInstruction){
        .op = op, .type = type, .a = x, .b = (uint32_t)number, .c = (uint32_t)(number >> 32)};
    return b->draft.leaves.count++;
}

/* It passes a NULL symbol along. */
static inline IrRef emit_symbol(Builder *b, const Symbol *symbol) {
    return symbol ? emit_leaf(b, IR_SYMBOL, MACHINE_POINTER, symbol->id, 0) : IR_NO_REF;
}

static inline const IrInstruction *instruction_of(const Builder *b, IrRef ref) {
    return draft_instruction(&b->draft, ref);
}

static inline Machine machine_of(const Builder *b, IrRef ref) {
    return instruction_of(b, ref)->type;
}

/* A scalar with the low bits of `bits`; a vector with them in each lane. */
IrRef emit_constant(Builder *b, Machine type, uint128 bits);
/* Whether `ref` is a constant, and then its bits, zero-extended. */
bool constant_bits(const Builder *b, IrRef ref, uint128 *bits);

IrRef emit_compare(Builder *b, IrPredicate predicate, IrRef x, IrRef y);
IrRef emit_select(Builder *b, IrRef condition, IrRef if_true, IrRef if_false);
/* `op` with a constant of the same type on its right. */
IrRef emit_immediate(Builder *b, IrOp op, IrRef x, uint128 bits);
IrRef emit_compare_immediate(Builder *b, IrPredicate predicate, IrRef x, uint128 bits);

/* ---- Addresses ---- */

Address new_slot(Builder *b, uint64_t size, uint32_t alignment);
/* The one source of storage for a type; `alignment` may raise the type's own. */
Address slot_for(Builder *b, Type *type, uint32_t alignment);
Address address_at(Builder *b, Address address, uint64_t offset);
/* Item `index`, a usize, of those of type `element` that begin at `first`. */
Address address_of_item(Builder *b, Address first, Type *element, IrRef index);
IrRef address_ref(Builder *b, Address address);
/* The bytes that `count` items of the type take, as a usize. */
IrRef size_of_items(Builder *b, Type *type, IrRef count);

/* ---- Blocks ---- */

static inline bool is_terminated(const Builder *b) {
    return b->draft.blocks.items[b->block].terminator != IR_NO_REF;
}

uint32_t new_block(Builder *b);
void position_at(Builder *b, uint32_t index);
/* Starts a run, after the location or the scope has changed. */
void begin_run(Builder *b);
void terminate(Builder *b, IrOp op, uint32_t flags, uint32_t x, uint32_t y, uint32_t z);
/* A block that may be jumped to. */
bool use_target(Builder *b, tn_block handle, uint32_t argument_count);
/* Of two IrCases, for qsort. */
int compare_cases(const void *left, const void *right);
/* Builds the block `labels.dispatch`, as the function ends. */
void close_dispatch(Builder *b);

/* ---- Exceptions ---- */

void cover_call(Builder *b, IrRef call);

/* Right after a call and its results, or a check: has the current handler take its exceptions. */
static inline void cover(Builder *b, IrRef call) {
    if (UNLIKELY(b->handler)) cover_call(b, call);
}

/* ---- Panics ---- */

/* NULL once the function has failed. */
Symbol *find_panic_handler(Builder *b);
/* Panics when the bool `condition` equals `when`. */
void emit_panic_if(Builder *b, IrRef condition, bool when, const char *cause);
