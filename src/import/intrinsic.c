/* Finds what builds an intrinsic; and those for hints, memory, the stack and the machine. */
#include "import/intrinsic.h"

#include <string.h>

/* ---- Hints ---- */

static Held ignore(const Use *use) {
    return held_zero(use->im, use->type);
}

static Held identity(const Use *use) {
    return *use->arguments[0];
}

static Held truth(const Use *use) {
    return held_number(use->type, true);
}

static Held expect(const Use *use) {
    Held value = *use->arguments[0];
    if (use->arguments[1]->as == AS_NUMBER)
        value.hint = use->arguments[1]->number ? TN_HINT_LIKELY : TN_HINT_UNLIKELY;
    return value;
}

static Held assume(const Use *use) {
    if (!use->im->options.omit_promises && use->arguments[0]->as != AS_NUMBER)
        tn_assume(use->im->b, use->arguments[0]->value);
    return NO_VALUE;
}

/* The size is never known, which is zero for a lower bound and all ones for an upper one. */
static Held object_size(const Use *use) {
    tn_value unknown =
        integer_constant(use->im, use->type, true, use->arguments[1]->number ? 0 : -1);
    return held_integer(use->im, use->type, unknown, true);
}

/* ---- Memory ---- */

static Held copy(const Use *use) {
    import_copy(use->im, (const Held **)use->arguments, use->row->op, use->arguments[3]->number);
    return NO_VALUE;
}

static Held fill(const Use *use) {
    import_fill(use->im, (const Held **)use->arguments, use->arguments[3]->number);
    return NO_VALUE;
}

static Held mask_pointer(const Use *use) {
    Importer *im = use->im;
    tn_value address = as_integer(im, use->arguments[0], false);
    return held_integer(im, use->type,
                        wrapping(im, TN_AND, address, as_integer(im, use->arguments[1], false)),
                        false);
}

static Held clear_cache(const Use *use) {
    Importer *im = use->im;
    tn_value range[] = {as_plain(im, use->arguments[0]), as_plain(im, use->arguments[1])};
    if (im->target->architecture != ARCH_X86_64 && im->target->architecture != ARCH_I686)
        call_library(im, "__clear_cache", tn_void(im->cx), range, COUNT_OF(range));
    return NO_VALUE;
}

/* ---- The stack, and control ---- */

static tn_place list_at(const Use *use, uint32_t index) {
    Access list = {*use->arguments[index], .alignment = 0};
    return accessed_place(use->im, &list, tn_c(use->im->cx, TN_C_VA_LIST));
}

static Held start_list(const Use *use) {
    tn_va_start(use->im->b, list_at(use, 0));
    return NO_VALUE;
}

static Held copy_list(const Use *use) {
    tn_value list = tn_load(use->im->b, list_at(use, 1));
    tn_store(use->im->b, list_at(use, 0), list);
    return NO_VALUE;
}

static Held save_stack(const Use *use) {
    return (Held){tn_stack_save(use->im->b), .type = LISTED_POINTER, .as = AS_POINTER};
}

static Held restore_stack(const Use *use) {
    Importer *im = use->im;
    tn_type mark = tn_pointer(im->cx, shape_at(im, LISTED_BYTE)->plain, TN_POINTER_MANY);
    tn_stack_restore(im->b, tn_bit_cast(im->b, mark, as_plain(im, use->arguments[0])));
    return NO_VALUE;
}

/* LLVM allows zero for a frame that cannot be found. */
static Held frame_address(const Use *use) {
    if (use->arguments[0]->number) return ignore(use);
    tn_value address = (use->row->op ? tn_frame_address : tn_return_address)(use->im->b);
    return held_integer(use->im, use->type, address, false);
}

/* What follows it goes into a block that nothing reaches. */
static Held trap(const Use *use) {
    tn_trap(use->im->b);
    tn_position(use->im->b, tn_block_new(use->im->b));
    return NO_VALUE;
}

static Held break_here(const Use *use) {
    enum { TRAP_SIGNAL = 5 };
    Importer *im = use->im;
    tn_value number = integer_constant(im, LISTED_I32, true, TRAP_SIGNAL);
    call_library(im, "raise", shape_at(im, LISTED_I32)->plain, &number, 1);
    return NO_VALUE;
}

static Held selector(const Use *use) {
    Importer *im = use->im;
    const Node *address =
        &im->listing.nodes.items[im->definition->nodes.first + words_of(im, use->node)[0]];
    if (address->op != NODE_ADDRESS) import_refuse(im, "llvm.eh.typeid.for of what is no symbol");
    return held_plain(
        LISTED_I32,
        tn_selector_value(im->b, (tn_global){im->symbols.items[address->extra].symbol}));
}

/* ---- The machine's own, which LLVM compiles ---- */

static const char *full_name(const Use *use) {
    const Listing *listing = &use->im->listing;
    return listed_text(listing, listing->symbols.items[use->node->extra].name);
}

static Held pass_on(const Use *use) {
    Importer *im = use->im;
    uint32_t count = use->node->words.count, leaf_count = type_at(im, use->type)->leaf_count;
    tn_value *arguments = SCRATCH(im, tn_value, count);
    for (uint32_t i = 0; i < count; i++) {
        if (operand(im, use->node, i)->as == AS_LEAVES)
            import_refuse(im, "the intrinsic %s", full_name(use));
        arguments[i] = as_plain(im, operand(im, use->node, i));
    }
    use_machine(im);
    bool has_several = has_leaves(type_at(im, use->type));
    tn_type type = has_several ? record_for(im, &(ListedParameter){.type = use->type})
                               : shape_at(im, use->type)->plain;
    tn_value result = tn_intrinsic(im->b, full_name(use), type, arguments, count);
    if (!has_several) return held_plain(use->type, result);
    Held *leaves = SCRATCH(im, Held, leaf_count);
    for (uint32_t i = 0; i < leaf_count; i++)
        leaves[i] =
            held_plain(import_leaves(im, use->type)[i].type, tn_member_at(im->b, result, i));
    return held_leaves(im, use->type, leaves);
}

/* ---- The tables ---- */

static const Intrinsic general_intrinsics[] = {
    {"memcpy", .build = copy},
    {"memcpy.inline", .build = copy},
    {"memmove", copy, .op = true},
    {"memset", .build = fill},
    {"memset.inline", .build = fill},
    {"ptrmask", .build = mask_pointer},
    {"clear_cache", .build = clear_cache},
    {"expect", .build = expect},
    {"expect.with.probability", .build = identity},
    {"assume", .build = assume},
    {"objectsize", .build = object_size},
    {"threadlocal.address", .build = identity},
    {"launder.invariant.group", .build = identity},
    {"strip.invariant.group", .build = identity},
    {"ssa.copy", .build = identity},
    {"annotation", .build = identity},
    {"ptr.annotation", .build = identity},
    {"arithmetic.fence", .build = identity},
    {"var.annotation", .build = ignore},
    {"invariant.start", .build = ignore},
    {"invariant.end", .build = ignore},
    {"donothing", .build = ignore},
    {"sideeffect", .build = ignore},
    {"fake.use", .build = ignore},
    {"pseudoprobe", .build = ignore},
    {"prefetch", .build = ignore},
    {"x86.sse2.pause", .build = ignore},
    {"allow.ubsan.check", .build = truth},
    {"va_start", .build = start_list},
    {"va_copy", .build = copy_list},
    {"va_end", .build = ignore},
    {"stacksave", .build = save_stack},
    {"stackrestore", .build = restore_stack},
    {"returnaddress", .build = frame_address},
    {"frameaddress", frame_address, .op = true},
    {"trap", .build = trap},
    {"ubsantrap", .build = trap},
    {"debugtrap", .build = break_here},
    {"eh.typeid.for", .build = selector},
    {"readcyclecounter", .build = pass_on},
    {"thread.pointer", .build = pass_on},
    {"get.rounding", .build = pass_on},
    {0},
};

/* An ending such as ".v4i32" has a digit after its first letters. */
static bool is_named(const char *name, const Intrinsic *row) {
    size_t length = strlen(row->name);
    if (strncmp(name, row->name, length) != 0) return false;
    const char *ending = name + length;
    return !*ending ||
           (*ending == '.' && strcspn(ending + 1, "0123456789") < strcspn(ending + 1, "."));
}

static const Intrinsic *find_intrinsic(const Use *use) {
    static const Intrinsic *const tables[] = {general_intrinsics, integer_intrinsics,
                                              real_intrinsics, vector_intrinsics, x86_intrinsics};
    static const char *const machines[] = {"x86.", "aarch64.", "arm.", "riscv.", "s390.", "wasm."};
    static const Intrinsic of_machine = {"", .build = pass_on};
    const char *name = full_name(use) + strlen("llvm.");
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Intrinsic *row = tables[i]; row->name; row++)
            if (is_named(name, row)) return row;
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (strncmp(name, machines[i], strlen(machines[i])) == 0) return &of_machine;
    import_refuse(use->im, "the intrinsic %s", full_name(use));
}

Held import_intrinsic(Importer *im, const Node *node) {
    Use use = {im, node, .type = node->type};
    Bound *bound = &im->symbols.items[node->extra];
    if (!bound->intrinsic) bound->intrinsic = find_intrinsic(&use);
    use.row = bound->intrinsic;
    for (uint32_t i = 0; i < COUNT_OF(use.arguments); i++)
        use.arguments[i] = i < node->words.count ? operand(im, node, i) : im->held;
    return use.row->build(&use);
}
