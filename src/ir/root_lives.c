/* Lists what reads and what overwrites each root, and then follows each read backward until
 * something overwrites it. The time is that of the roots' lives together, in blocks. */
#include "ir/root_lives.h"

#include "ir/returns_twice.h"
#include "ir/visit.h"

#include <stdlib.h>

typedef enum EventKind {
    EVENT_READ,
    EVENT_OVERWRITE, /* of all its pointers */
    EVENT_BEGIN,     /* of its scope */
} EventKind;

/* A root's events are a list, from the latest back. Position 0 is none. */
typedef struct Event {
    IrRef at;
    uint32_t block, earlier;
    EventKind kind;
} Event;

typedef struct BlockFacts {
    uint32_t first_predecessor; /* they end where the next block's begin */
    /* Each of these holds for the root at hand if the number beside it is that root's. */
    uint32_t last_event, has_event_of;
    uint32_t is_live_out_for;
} BlockFacts;

typedef struct Analysis {
    const tn_module *m;
    const IrFunction *function;
    RootLives *lives;
    Heap *heap;
    bool failed;

    IrRef at;
    uint32_t block;
    VECTOR(Event) events;

    BlockFacts *blocks;
    uint32_t *predecessors;
    uint32_t *waiting, waiting_count; /* blocks at whose end the root at hand is live */
    uint32_t *second_returns_before;  /* each call, and the end: the calls that may return twice */
} Analysis;

static Root *root_numbered(const Analysis *a, uint32_t number) {
    return &a->lives->roots.items[number];
}

/* ---- Roots and calls ---- */

static bool find_roots(Analysis *a, RootMarks marks) {
    RootLives *lives = a->lives;
    if (!vector_push(a->heap, &lives->roots, {0})) return false;
    for (IrRef ref = 1; ref < a->function->instruction_count; ref++) {
        const IrInstruction *in = &a->function->instructions[ref];
        bool is_constant = ref < a->function->leaf_count && in->op != IR_PARAM;
        if ((in->op == IR_OFFSET || in->op == IR_INDEX) && lives->root_of[in->a]) {
            lives->root_of[ref] = lives->root_of[in->a];
        } else if (marks.slot_types[ref] || (marks.is_managed[ref] && !is_constant)) {
            lives->root_of[ref] = lives->roots.count;
            if (!vector_push(a->heap, &lives->roots, {.ref = ref, .type = marks.slot_types[ref]}))
                return false;
        }
    }
    return true;
}

static const Symbol *callee_of(const Analysis *a, uint32_t call) {
    const IrInstruction *callee = &a->function->instructions[a->function->calls[call].callee];
    return callee->op == IR_SYMBOL ? module_symbol(a->m, callee->a) : NULL;
}

/* The default panic handler runs no collector, and checks are many. */
static void number_calls(Analysis *a) {
    uint32_t count = 0, second_returns = 0;
    for (IrRef ref = a->function->leaf_count; ref < a->function->instruction_count; ref++) {
        const IrInstruction *in = &a->function->instructions[ref];
        if (in->op == IR_CALL || (in->op == IR_CHECK && a->m->panic_handler)) {
            const Symbol *callee = in->op == IR_CALL ? callee_of(a, in->a) : NULL;
            second_returns += callee && symbol_returns_twice(a->m, callee);
            a->second_returns_before[++count] = second_returns;
        }
        a->lives->calls_before[ref + 1] = count;
    }
}

/* ---- Events ---- */

static void add_event(Analysis *a, IrRef ref, EventKind kind) {
    if (!a->lives->root_of[ref]) return;
    Root *root = root_numbered(a, a->lives->root_of[ref]);
    if (vector_push(a->heap, &a->events, {a->at, a->block, root->latest_event, kind}))
        root->latest_event = a->events.count - 1;
    else
        a->failed = true;
}

/* The address itself is used, and so may be kept. */
static void note_use(void *data, IrOperand kind, uint32_t *operand) {
    Analysis *a = data;
    if (kind == OPERAND_BLOCK || !a->lives->root_of[*operand]) return;
    Root *root = root_numbered(a, a->lives->root_of[*operand]);
    root->is_everywhere |= root->type != NULL;
    add_event(a, *operand, EVENT_READ);
}

static uint64_t bytes_written(const Analysis *a, const IrInstruction *in) {
    const IrInstruction *size = &a->function->instructions[in->c];
    if (in->op != IR_STORE) return size->op == IR_CONSTANT ? ir_number(size) : 0;
    return in->b == 0 && in->type == MACHINE_POINTER ? a->m->cx->target->facts.pointer_size : 0;
}

/* A value is made in a slot of its own by writes with no call between, so the first stands for all.
 * Otherwise a write to a part leaves the rest as live as it was. */
static void note_write(Analysis *a, const IrInstruction *in) {
    const Root *root = root_numbered(a, a->lives->root_of[in->a]);
    if (!root->type) {
        add_event(a, in->a, EVENT_READ);
        return;
    }
    const Type *held = root->type->form == FORM_PAIR ? type_pointer_within(root->type) : root->type;
    bool starts_value = in->flags & IR_INITIALIZES && !root->latest_event;
    if (starts_value || (in->a == root->ref && bytes_written(a, in) >= held->size))
        add_event(a, in->a, EVENT_OVERWRITE);
}

/* A callee copies an argument that comes by address before it calls anything, and writes its
 * result after it has called everything. */
static void note_call(Analysis *a, const IrCall *call) {
    const AbiPlan *plan = call->plan;
    uint32_t *parts = (uint32_t *)&a->function->operands[call->first_argument];
    note_use(a, OPERAND_ADDRESS, (uint32_t *)&call->callee);
    for (uint32_t i = 0; i < plan->param_count; i++) {
        const AbiValue *param = &plan->params[i];
        for (uint32_t part = param->first_part; part < param->first_part + param->part_count;
             part++)
            if (param->passing == PASS_DIRECT)
                note_use(a, OPERAND_REF, &parts[part]);
            else
                add_event(a, parts[part], EVENT_READ);
    }
    if (plan->result.passing == PASS_INDIRECT) add_event(a, parts[0], EVENT_OVERWRITE);
}

static void note_instruction(Analysis *a, const IrInstruction *in) {
    switch (in->op) {
    case IR_OFFSET:
    case IR_INDEX:
        if (root_numbered(a, a->lives->root_of[a->at])->ref != a->at) return;
        break;
    case IR_SLOT_END: return;
    case IR_SLOT_BEGIN: add_event(a, in->a, EVENT_BEGIN); return;
    case IR_LOAD: add_event(a, in->a, EVENT_READ); break;
    case IR_STORE: note_use(a, OPERAND_REF, (uint32_t *)&in->c); /* fall through */
    case IR_FILL: note_write(a, in); return;
    case IR_COPY:
        add_event(a, in->b, EVENT_READ);
        note_write(a, in);
        return;
    case IR_CALL:
    case IR_TAIL_CALL: note_call(a, &a->function->calls[in->a]); return;
    default: ir_visit_operands(a->function, in, note_use, a); break;
    }
    add_event(a, a->at, EVENT_OVERWRITE);
}

static void list_events(Analysis *a) {
    a->failed = !vector_push(a->heap, &a->events, {0});
    for (a->block = 0; a->block < a->function->block_count; a->block++) {
        IrBlock block = a->function->blocks[a->block];
        for (a->at = block.first; a->at < block.end; a->at++)
            note_instruction(a, &a->function->instructions[a->at]);
    }
}

/* ---- Edges ---- */

static const IrInstruction *terminator_of(const Analysis *a, uint32_t block) {
    return &a->function->instructions[a->function->blocks[block].end - 1];
}

static bool find_predecessors(Analysis *a, Arena *scratch) {
    uint32_t count = a->function->block_count;
    for (uint32_t block = 0; block < count; block++)
        for (uint32_t i = ir_successor_count(terminator_of(a, block)); i-- > 0;)
            a->blocks[ir_successor(a->function->cases, terminator_of(a, block), i)]
                .first_predecessor++;
    for (uint32_t block = 0; block < count; block++)
        a->blocks[block + 1].first_predecessor += a->blocks[block].first_predecessor;
    a->predecessors = ARENA_ARRAY(scratch, uint32_t, a->blocks[count].first_predecessor + 1);
    for (uint32_t block = 0; a->predecessors && block < count; block++)
        for (uint32_t i = ir_successor_count(terminator_of(a, block)); i-- > 0;) {
            uint32_t next = ir_successor(a->function->cases, terminator_of(a, block), i);
            a->predecessors[--a->blocks[next].first_predecessor] = block;
        }
    return a->predecessors;
}

/* ---- Lives ---- */

/* It is live after each of the instructions [first, end). */
static void add_span(Analysis *a, uint32_t number, IrRef first, IrRef end) {
    Root *root = root_numbered(a, number);
    RootSpan span = {number, a->lives->calls_before[first], a->lives->calls_before[end]};
    if (end > root->last_live) root->last_live = end;
    if (span.first == span.end) return;
    root->is_reported = true;
    root->is_everywhere |=
        a->second_returns_before[span.end] > a->second_returns_before[span.first];
    a->failed |= !vector_push(a->heap, &a->lives->spans, span);
}

/* It is live up to `end`. `event` is the one before that in the same block, or none. */
static void live_back_to(Analysis *a, uint32_t number, uint32_t block, uint32_t event, IrRef end) {
    if (event) {
        const Event *found = &a->events.items[event];
        add_span(a, number, found->kind == EVENT_READ ? found->at : found->at + 1, end);
        root_numbered(a, number)->clears_at_begin |= found->kind == EVENT_BEGIN;
        return;
    }
    add_span(a, number, a->function->blocks[block].first, end);
    root_numbered(a, number)->clears_at_entry |= block == 0;
    const BlockFacts *facts = &a->blocks[block];
    for (uint32_t i = facts[0].first_predecessor; i < facts[1].first_predecessor; i++) {
        BlockFacts *predecessor = &a->blocks[a->predecessors[i]];
        if (predecessor->is_live_out_for != number)
            a->waiting[a->waiting_count++] = a->predecessors[i];
        predecessor->is_live_out_for = number;
    }
}

static void follow_reads(Analysis *a, uint32_t number) {
    const Event *events = a->events.items;
    for (uint32_t at = root_numbered(a, number)->latest_event; at; at = events[at].earlier) {
        const Event *event = &events[at];
        BlockFacts *facts = &a->blocks[event->block];
        if (facts->has_event_of != number) facts->last_event = at;
        facts->has_event_of = number;
        uint32_t earlier = events[event->earlier].block == event->block ? event->earlier : 0;
        if (event->kind == EVENT_READ) live_back_to(a, number, event->block, earlier, event->at);
    }
    while (a->waiting_count > 0) {
        uint32_t block = a->waiting[--a->waiting_count];
        const BlockFacts *facts = &a->blocks[block];
        live_back_to(a, number, block, facts->has_event_of == number ? facts->last_event : 0,
                     a->function->blocks[block].end);
    }
}

static int compare_spans(const void *left, const void *right) {
    const RootSpan *x = left, *y = right;
    return (x->first > y->first) - (x->first < y->first);
}

/* Joins those of the spans from `first` on that meet. */
static void join_spans(RootLives *lives, uint32_t first) {
    if (lives->spans.count == first) return;
    RootSpan *spans = lives->spans.items;
    qsort(spans + first, lives->spans.count - first, sizeof *spans, compare_spans);
    uint32_t last = first;
    for (uint32_t i = first + 1; i < lives->spans.count; i++)
        if (spans[i].first == spans[last].end)
            spans[last].end = spans[i].end;
        else
            spans[++last] = spans[i];
    lives->spans.count = last + 1;
}

static void find_life(Analysis *a, uint32_t number) {
    Root *root = root_numbered(a, number);
    uint32_t first_span = a->lives->spans.count;
    if (!root->is_everywhere) follow_reads(a, number);
    if (root->is_everywhere) {
        a->lives->spans.count = first_span;
        root->clears_at_entry = true;
        add_span(a, number, a->function->leaf_count, a->function->instruction_count);
    }
    join_spans(a->lives, first_span);
}

bool root_lives_find(const tn_module *m, const IrFunction *function, RootMarks marks,
                     Arena *scratch, RootLives *lives) {
    *lives = (RootLives){
        .root_of = ARENA_ARRAY(scratch, uint32_t, function->instruction_count),
        .calls_before = ARENA_ARRAY(scratch, uint32_t, function->instruction_count + 1),
    };
    Analysis a = {
        .m = m,
        .function = function,
        .lives = lives,
        .heap = scratch->heap,
        .blocks = ARENA_ARRAY(scratch, BlockFacts, function->block_count + 1),
        .waiting = ARENA_ARRAY(scratch, uint32_t, function->block_count),
        .second_returns_before = ARENA_ARRAY(scratch, uint32_t, function->call_count + 1),
    };
    if (!lives->root_of || !lives->calls_before || !a.blocks || !a.waiting ||
        !a.second_returns_before || !find_roots(&a, marks) || !find_predecessors(&a, scratch))
        return false;
    number_calls(&a);
    list_events(&a);
    for (uint32_t number = 1; number < lives->roots.count && !a.failed; number++)
        find_life(&a, number);
    vector_free(a.heap, &a.events);
    return !a.failed;
}
