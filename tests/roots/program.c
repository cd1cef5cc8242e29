#include "program.h"

#include "collector.h"

void start_module(Program *p) {
    tn_context *cx = p->cx;
    tn_type text = tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_CONST | TN_POINTER_MANY);
    p->m = tn_module_new(cx, "roots");
    p->new_cell = tn_declare(p->m, "new_cell", TN_SIGNATURE(cx, p->pointer, p->usize));
    p->collect = tn_declare(p->m, "collect", TN_SIGNATURE(cx, p->usize));
    p->expect_equal =
        tn_declare(p->m, "expect_equal", TN_SIGNATURE(cx, p->none, text, p->usize, p->usize));
}

Program program_in(tn_context *cx, uint32_t flags) {
    Program p = {cx, .none = tn_void(cx), .usize = tn_usize(cx)};
    p.cell =
        tn_record(cx, TN_KIND_STRUCT, "Cell", TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
    p.pointer = tn_pointer(cx, p.cell, flags);
    p.maybe = tn_optional(cx, p.pointer);
    tn_add_field(cx, p.cell, "id", p.usize, NULL);
    tn_add_field(cx, p.cell, "next", p.maybe, NULL);
    tn_add_field(cx, p.cell, "items", tn_array(cx, p.usize, CELL_ITEMS), NULL);
    tn_finish_record(cx, p.cell);
    start_module(&p);
    return p;
}
