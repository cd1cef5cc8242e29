/* A graph as text, in the manner of ir/print.c. */
#include "ir/print.h"
#include "opt/program.h"

#include <ctype.h>
#include <inttypes.h>

static void print_ref(const Graph *g, Buffer *text, Ref ref) {
    const Node *n = node_at(g, ref = resolved(g, ref));
    switch (n->op) {
    case IR_CONSTANT: print_wide(text, ir_number(&n->form)); break;
    case IR_WIDE: print_wide(text, g->wides.items[n->a]); break;
    case IR_SYMBOL: print_symbol(text, g->program->module, n->a); break;
    case OP_UNDEFINED: buffer_add(text, "undefined"); break;
    default: buffer_format(text, "%%%u", ref);
    }
}

static void print_numbers(const Graph *g, Buffer *text, const Node *n) {
    switch (n->op) {
    case IR_OFFSET: buffer_format(text, ", %" PRId64, (int64_t)ir_number(&n->form)); break;
    case IR_THREAD_LOCAL:
        buffer_add_char(text, ' '), print_symbol(text, g->program->module, n->a);
        break;
    case IR_PARAM: buffer_format(text, " %u", n->a); break;
    case IR_SLOT: buffer_format(text, " %u, %u", n->a, n->b); break;
    case IR_LOAD:
    case IR_STORE:
    case IR_INDEX:
    case IR_INSERT:
    case IR_ATOMIC_UPDATE: buffer_format(text, ", %d", (int32_t)n->c); break;
    case IR_RESULT:
    case IR_EXTRACT:
    case IR_REDUCE:
    case IR_ALLOCATE:
    case OP_HALF: buffer_format(text, ", %u", n->b); break;
    case OP_BIND: buffer_format(text, ", %s at %u", g->variables.items[n->b].name, n->c); break;
    default: break;
    }
}

static void print_successors(const Graph *g, Buffer *text, const Node *n) {
    Edges successors = block_at(g, n->block)->successors;
    for (uint32_t i = 0; n->op == IR_SWITCH && i < n->c; i++) {
        const IrCase *one = &g->cases.items[n->b + i];
        buffer_add(text, ", "), print_wide(text, one->first);
        if (one->last != one->first) buffer_add(text, "..."), print_wide(text, one->last);
        buffer_format(text, " block%u", successors.items[one->block].block);
    }
    for (uint32_t i = 0; i < (n->op == IR_SWITCH ? 1 : successors.count); i++)
        buffer_format(text, "%s block%u",
                      n->op == IR_JUMP     ? ""
                      : n->op == IR_SWITCH ? ", else"
                                           : ",",
                      successors.items[i].block);
}

static void print_node(const Graph *g, Buffer *text, Ref ref) {
    const Node *n = node_at(g, ref);
    buffer_add(text, "    ");
    if ((n->type && n->op != IR_STORE) || n->op == IR_CALL) buffer_format(text, "%%%u = ", ref);
    for (const char *letter = op_name(n->op); *letter; letter++)
        buffer_add_char(text, (char)tolower(*letter));
    if (n->type) buffer_add_char(text, '.'), print_machine(text, n->type);
    Refs operands = operands_of(g, ref);
    for (uint32_t i = 0; i < operands.count && operands.items[i]; i++) {
        buffer_add(text, i ? ", " : " ");
        print_ref(g, text, operands.items[i]);
        if (n->op == OP_PHI) buffer_format(text, " from block%u", predecessor_of(g, n->block, i));
    }
    print_numbers(g, text, n);
    if (op_has(n->op, IR_TERMINATOR)) print_successors(g, text, n);
    if (n->op == IR_COMPARE)
        buffer_format(text, " [%s]", ir_predicates[n->flags].name);
    else if (op_has(n->op, IR_ALIGNED))
        buffer_add(text, is_volatile(n) ? " [volatile]" : "");
    else if (n->flags && n->block)
        buffer_format(text, " [flags %u]", n->flags);
    buffer_add_char(text, '\n');
}

void graph_print(Graph *g, Buffer *text) {
    graph_order(g);
    buffer_add(text, "function ");
    print_symbol(text, g->program->module, g->symbol);
    buffer_add(text, " {\n");
    for (Ref param = 1; param <= g->plan->part_count; param++) print_node(g, text, param);
    VECTOR_EACH (slot, &g->slots) print_node(g, text, *slot);
    EACH_BLOCK (block, g) {
        buffer_format(text, "block%u:\n", block);
        EACH_NODE (ref, g, block) print_node(g, text, ref);
    }
    buffer_add(text, "}\n\n");
}
