/* A value that is live at a call is stored in its home, a word of the record, as it is made. After
 * a call it is loaded from there, and each address that was made from it is made again. A slot
 * stays where it is, and its home has its address. A slot that may be read unwritten is cleared. */
#include "ir/draft.h"
#include "ir/root_lives.h"
#include "ir/visit.h"
#include "runtime/root_table.h"

/* From a root to an address: `index * scale + constant`, where there may be no index. */
typedef struct Distance {
    IrRef index;
    uint32_t scale;
    uint64_t constant;
} Distance;

/* What has become of one of the function's instructions. */
typedef struct Fate {
    IrRef ref;
    uint32_t stretch;      /* in which `ref` is good, if it belongs to a value with a home */
    uint32_t first_ending; /* a list of the values that are last live here */
    Distance distance;
} Fate;

/* New references are numbered as a draft's are. */
typedef struct Rewriter {
    IrFunction *function;
    RootLives lives;
    Heap *heap;
    bool failed;
    uint32_t word_size;
    Machine usize;

    VECTOR(IrInstruction) leaves;
    VECTOR(IrInstruction) code;
    Fate *fates;
    IrRef record;
    uint32_t stretch; /* counts the calls and the starts of blocks */
    IrBlock *unsaved; /* for each block: the results of a call that returns to its start */
    uint32_t next_location;
} Rewriter;

static Root *root_of(const Rewriter *r, IrRef ref) {
    return &r->lives.roots.items[r->lives.root_of[ref]];
}

static bool is_homed_value(const Root *root) {
    return root->is_reported && !root->type;
}

/* ---- Homes ---- */

/* Values whose lives do not overlap share a word. Returns the record's size in words, or zero. */
static uint32_t give_homes(Rewriter *r, Arena *scratch) {
    uint32_t count = RECORD_HOMES, free_count = 0;
    uint32_t *next_ending = ARENA_ARRAY(scratch, uint32_t, r->lives.roots.count);
    uint32_t *free_words = ARENA_ARRAY(scratch, uint32_t, r->lives.roots.count);
    if (!next_ending || !free_words) return 0;
    IrRef passed = 0;
    for (uint32_t number = 1; number < r->lives.roots.count; number++) {
        Root *roots = r->lives.roots.items, *root = &roots[number];
        for (; passed < root->ref; passed++)
            for (uint32_t ended = r->fates[passed].first_ending; ended; ended = next_ending[ended])
                free_words[free_count++] = roots[ended].word;
        if (!root->is_reported) continue;
        bool may_share = !root->type && !root->is_everywhere;
        root->word = may_share && free_count > 0 ? free_words[--free_count] : count++;
        if (!may_share) continue;
        next_ending[number] = r->fates[root->last_live].first_ending;
        r->fates[root->last_live].first_ending = number;
    }
    return count;
}

/* ---- Emitting ---- */

static IrRef add_leaf(Rewriter *r, IrOp op, Machine type, uint32_t x, uint64_t number) {
    r->failed |= !vector_push(
        r->heap, &r->leaves,
        {.op = op, .type = type, .a = x, .b = (uint32_t)number, .c = (uint32_t)(number >> 32)});
    return r->leaves.count - 1;
}

static IrRef add_number(Rewriter *r, Machine type, uint64_t number) {
    return add_leaf(r, IR_CONSTANT, type, 0, number);
}

static IrRef add_instruction(Rewriter *r, IrInstruction in) {
    r->failed |= !vector_push(r->heap, &r->code, in);
    return DRAFT_PLACED | (r->code.count - 1);
}

static IrRef add(Rewriter *r, IrOp op, Machine type, uint32_t x, uint32_t y, uint32_t z) {
    return add_instruction(r, (IrInstruction){.op = op, .type = type, .a = x, .b = y, .c = z});
}

static IrInstruction word_access(const Rewriter *r, IrOp op, uint32_t word) {
    return (IrInstruction){.op = op,
                           .flags = floor_log2(r->word_size),
                           .type = MACHINE_POINTER,
                           .a = r->record,
                           .b = word * r->word_size};
}

/* Nothing in the program is seen to read the first word, and an optimiser must take it that any
 * callee can reach the record. So those stores are volatile. */
static void store_word(Rewriter *r, uint32_t word, IrRef pointer) {
    IrInstruction store = word_access(r, IR_STORE, word);
    store.c = pointer;
    if (word == RECORD_SELF) store.flags |= IR_VOLATILE;
    add_instruction(r, store);
}

static void clear_slot(Rewriter *r, const Root *root) {
    IrInstruction clear = {.flags = floor_log2(root->type->alignment), .a = root->ref};
    if (type_is_address(root->type)) {
        clear.op = IR_STORE;
        clear.type = MACHINE_POINTER;
        clear.c = add_number(r, MACHINE_POINTER, 0);
    } else {
        clear.op = IR_FILL;
        clear.b = add_number(r, MACHINE_I8, 0);
        clear.c = add_number(r, r->usize, root->type->size);
    }
    add_instruction(r, clear);
}

static void write_header(Rewriter *r, const Symbol *table) {
    IrRef code = add(r, IR_CODE_ADDRESS, MACHINE_POINTER, 0, 0, 0);
    IrRef key = add(r, IR_LOAD, r->usize, code, 0, 0);
    store_word(r, RECORD_SELF, add(r, IR_INDEX, MACHINE_POINTER, r->record, key, 1));
    store_word(r, RECORD_FRAME, add(r, IR_FRAME_ADDRESS, MACHINE_POINTER, 0, 0, 0));
    store_word(r, RECORD_CODE, code);
    store_word(r, RECORD_TABLE, add_leaf(r, IR_SYMBOL, MACHINE_POINTER, table->id, 0));
}

static void write_entry(Rewriter *r, const Symbol *table) {
    if (table) write_header(r, table);
    VECTOR_EACH (root, &r->lives.roots) {
        if (root->type && root->clears_at_entry) clear_slot(r, root);
        if (root->is_reported && root->ref < r->function->leaf_count)
            store_word(r, root->word, root->ref);
        else if (root->is_reported && root->is_everywhere)
            store_word(r, root->word, add_number(r, MACHINE_POINTER, 0));
    }
}

/* ---- Values with homes, and the addresses made from them ---- */

static IrRef scaled(Rewriter *r, IrRef index, uint32_t scale) {
    return scale == 1 ? index : add(r, IR_MUL, r->usize, index, add_number(r, r->usize, scale), 0);
}

static Distance distance_of(Rewriter *r, const IrInstruction *in) {
    Distance distance = r->fates[in->a].distance;
    if (in->op == IR_OFFSET) {
        distance.constant += ir_number(in);
        return distance;
    }
    IrRef index = r->fates[in->b].ref;
    if (!distance.index) return (Distance){index, in->c, distance.constant};
    IrRef so_far = scaled(r, distance.index, distance.scale);
    return (Distance){add(r, IR_ADD, r->usize, so_far, scaled(r, index, in->c), 0), 1,
                      distance.constant};
}

static IrRef present_value(Rewriter *r, IrRef ref) {
    const Root *root = root_of(r, ref);
    Fate *fate = &r->fates[ref];
    if (!is_homed_value(root) || fate->stretch == r->stretch) return fate->ref;
    Distance distance = fate->distance;
    IrRef pointer = ref == root->ref ? add_instruction(r, word_access(r, IR_LOAD, root->word))
                                     : present_value(r, root->ref);
    if (distance.index)
        pointer = add(r, IR_INDEX, MACHINE_POINTER, pointer, distance.index, distance.scale);
    if (distance.constant)
        pointer = add(r, IR_OFFSET, MACHINE_POINTER, pointer, (uint32_t)distance.constant,
                      (uint32_t)(distance.constant >> 32));
    fate->stretch = r->stretch;
    return fate->ref = pointer;
}

static void use_present_value(void *rewriter, IrOperand kind, uint32_t *operand) {
    if (kind != OPERAND_BLOCK) *operand = present_value(rewriter, *operand);
}

/* Saves the values among the instructions [first, end). */
static void save_values(Rewriter *r, IrRef first, IrRef end) {
    for (IrRef ref = first; ref < end; ref++) {
        const Root *root = root_of(r, ref);
        if (root->ref != ref || !is_homed_value(root)) continue;
        store_word(r, root->word, r->fates[ref].ref);
        r->fates[ref].stretch = r->stretch;
    }
}

/* ---- Instructions ---- */

/* An address that is passed on may be used until the scope ends, and not afterwards. */
static void replace_hint(Rewriter *r, const IrInstruction *hint, const Root *root) {
    if (hint->op == IR_SLOT_BEGIN ? root->clears_at_begin : root->is_everywhere)
        clear_slot(r, root);
}

static void rewrite_instruction(Rewriter *r, IrRef ref) {
    IrInstruction in = r->function->instructions[ref];
    const Root *root = root_of(r, ref);
    if ((in.op == IR_SLOT_BEGIN || in.op == IR_SLOT_END) && root_of(r, in.a)->type) {
        replace_hint(r, &in, root_of(r, in.a));
        return;
    }
    if (is_homed_value(root) && root->ref != ref) {
        r->fates[ref].distance = distance_of(r, &in);
        return;
    }
    ir_visit_operands(r->function, &in, use_present_value, r);
    bool is_call = root_lives_has_call_at(&r->lives, ref);
    if (r->record && is_call)
        store_word(r, RECORD_CALL, add_number(r, MACHINE_POINTER, r->lives.calls_before[ref]));
    if (r->record && (in.op == IR_RETURN || in.op == IR_TAIL_CALL))
        store_word(r, RECORD_SELF, add_number(r, MACHINE_POINTER, 0));
    r->fates[ref].ref = add_instruction(r, in);
    r->stretch += in.op == IR_CALL;
}

/* Nothing comes between a call, its results and an IR_RETURNED. */
static void rewrite_block(Rewriter *r, uint32_t index) {
    IrFunction *function = r->function;
    IrBlock block = function->blocks[index];
    save_values(r, r->unsaved[index].first, r->unsaved[index].end);
    IrRef unsaved = block.first;
    for (IrRef ref = block.first; ref < block.end; ref++) {
        IrOp op = function->instructions[ref].op;
        if (op != IR_RESULT && op != IR_RETURNED) {
            save_values(r, unsaved, ref);
            unsaved = ref;
        }
        if (r->next_location < function->location_count &&
            function->locations[r->next_location].first == ref)
            ((IrLocation *)function->locations)[r->next_location++].first = r->code.count;
        rewrite_instruction(r, ref);
    }
    const IrInstruction *terminator = &function->instructions[block.end - 1];
    if (terminator->op == IR_RETURNED)
        r->unsaved[ir_successor(function->cases, terminator, 0)] = (IrBlock){unsaved, block.end};
}

/* ---- The whole ---- */

static void place_after_leaves(void *leaf_count, IrOperand kind, uint32_t *operand) {
    if (kind != OPERAND_BLOCK && *operand & DRAFT_PLACED)
        *operand = (*operand ^ DRAFT_PLACED) + *(uint32_t *)leaf_count;
}

static bool replace_body(Rewriter *r, Arena *kept) {
    IrFunction *function = r->function;
    uint32_t leaf_count = r->leaves.count, count = leaf_count + r->code.count;
    IrInstruction *all = arena_allocate(kept, count * sizeof *all);
    if (!all) return false;
    memcpy(all, r->leaves.items, leaf_count * sizeof *all);
    memcpy(all + leaf_count, r->code.items, r->code.count * sizeof *all);
    for (IrRef ref = leaf_count; ref < count; ref++)
        ir_visit_operands(function, &all[ref], place_after_leaves, &leaf_count);
    for (uint32_t i = 0; i < function->block_count; i++) {
        ((IrBlock *)function->blocks)[i].first += leaf_count;
        ((IrBlock *)function->blocks)[i].end += leaf_count;
    }
    for (uint32_t i = 0; i < function->location_count; i++)
        ((IrLocation *)function->locations)[i].first += leaf_count;
    function->instructions = all;
    function->instruction_count = count;
    function->leaf_count = leaf_count;
    function->root_record = r->record;
    if (function->lowerable.end) function->lowerable = (IrBlock){leaf_count, count};
    return true;
}

static bool has_work(const RootLives *lives) {
    VECTOR_EACH (root, &lives->roots)
        if (root->is_reported || (root->type && (root->clears_at_entry || root->clears_at_begin)))
            return true;
    return false;
}

static bool copy_leaves(Rewriter *r) {
    const IrFunction *function = r->function;
    if (!vector_resize(r->heap, &r->leaves, function->leaf_count)) return false;
    memcpy(r->leaves.items, function->instructions, function->leaf_count * sizeof(IrInstruction));
    for (IrRef ref = 0; ref < function->leaf_count; ref++)
        r->fates[ref] = (Fate){.ref = ref, .stretch = r->stretch};
    return true;
}

static bool rewrite(Rewriter *r, tn_module *m, Arena *kept, Arena *scratch) {
    IrFunction *function = r->function;
    r->fates = ARENA_ARRAY(scratch, Fate, function->instruction_count + 1);
    r->unsaved = ARENA_ARRAY(scratch, IrBlock, function->block_count);
    if (!r->fates || !r->unsaved || !copy_leaves(r)) return false;
    const Symbol *table = NULL;
    if (r->lives.spans.count > 0) {
        uint32_t words = give_homes(r, scratch);
        if (!words || !(table = root_table_make(m, function, &r->lives))) return false;
        r->record = add_leaf(r, IR_SLOT, MACHINE_POINTER, r->word_size, words * r->word_size);
    }
    write_entry(r, table);
    IrBlock *blocks = (IrBlock *)function->blocks;
    for (uint32_t i = 0, first = 0; i < function->block_count; i++, first = r->code.count) {
        rewrite_block(r, i);
        blocks[i] = (IrBlock){first, r->code.count};
        r->stretch++;
    }
    if (function->location_count) ((IrLocation *)function->locations)->first = 0;
    return !r->failed && replace_body(r, kept);
}

bool ir_keep_roots(tn_module *m, IrFunction *function, RootMarks marks, Arena *kept,
                   Arena *scratch) {
    Rewriter r = {.function = function,
                  .heap = scratch->heap,
                  .word_size = m->cx->target->facts.pointer_size,
                  .usize = m->cx->usize_type->machine,
                  .stretch = 1};
    bool is_kept = root_lives_find(m, function, marks, scratch, &r.lives) &&
                   (!has_work(&r.lives) || rewrite(&r, m, kept, scratch));
    vector_free(r.heap, &r.leaves);
    vector_free(r.heap, &r.code);
    vector_free(r.heap, &r.lives.roots);
    vector_free(r.heap, &r.lives.spans);
    return is_kept;
}

const char *ir_root_mark(const Target *target) {
    switch (target->architecture) {
    case ARCH_AARCH64: return ROOT_MARK_AARCH64;
    case ARCH_RISCV64: return ROOT_MARK_RISCV;
    case ARCH_S390X: return ROOT_MARK_S390X;
    default: return ROOT_MARK_X86;
    }
}
