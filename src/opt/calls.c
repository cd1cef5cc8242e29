#include "opt/calls.h"

BlockId add_landing(Graph *g, NodeForm landing, Handler handler) {
    BlockId block = graph_block(g);
    Ref exception = graph_append(g, block, landing);
    Ref selector = graph_append(g, block, form_of(IR_SELECTOR, MACHINE_I32, exception, 0));
    graph_jump(g, block, handler.block);
    phi_add(g, handler.exception, exception);
    if (handler.selector) phi_add(g, handler.selector, selector);
    return block;
}

void lead_call_to_landing(Graph *g, Ref call, BlockId landing) {
    BlockId block = node_at(g, call)->block;
    Ref next = after_results(g, call);
    graph_follow_source(g, call);
    if (op_at(g, next) != IR_JUMP) graph_jump(g, block, graph_split_block(g, next));
    terminator_of(g, block)->form = form_of(IR_RETURNED, MACHINE_NONE, call, 0);
    graph_add_edge(g, block, landing);
}

Ref expand_check(Graph *g, Ref check) {
    Node was = *node_at(g, check);
    Ref condition = list_of(g, check)[0];
    BlockId rest = graph_split_block(g, was.next), failure = graph_block(g);
    node_at(g, check)->form = flagged(form_of(IR_BRANCH, MACHINE_NONE, condition, 0),
                                      was.flags ? TN_HINT_UNLIKELY : TN_HINT_LIKELY);
    graph_add_edge(g, was.block, was.flags ? failure : rest);
    graph_add_edge(g, was.block, was.flags ? rest : failure);
    graph_follow_source(g, check);
    NodeForm call = with_c(form_of(IR_CALL, MACHINE_NONE, was.a + 1, was.b - 1), was.c);
    Ref made = graph_append(g, failure, flagged(call, CALL_NEVER_RETURNS | CALL_IS_COLD));
    graph_append(g, failure, (NodeForm){.op = IR_UNREACHABLE});
    return made;
}
