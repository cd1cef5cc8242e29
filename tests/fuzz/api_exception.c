/* The API fuzzer's steps with exceptions. */
#include "tests/fuzz/api_body.h"

static tn_global type_info(Fuzzer *f, uint8_t choice) {
    if (choice & 3) return choice & 128 ? (tn_global){0} : PICK(f->globals, choice / 4);
    tn_global known = tn_find_global(f->m, "_ZTIi");
    if (known.symbol.owner) return known;
    return tn_declare_global(f->m, "_ZTIi", tn_opaque(f->cx, "type_info"), TN_GLOBAL_CONST);
}

static tn_func personality(Fuzzer *f, uint8_t choice) {
    if (choice & 128) return PICK(f->functions, choice);
    return tn_find_or_declare(f->m, "__gxx_personality_v0", TN_SIGNATURE(f->cx, tn_int(f->cx, 32)));
}

static tn_block make_landing(Body *body, Step s) {
    tn_global allowed[] = {type_info(body->f, s.a), type_info(body->f, s.b)};
    tn_clause clauses[3];
    for (int i = 0; i < 3; i++)
        clauses[i] = (tn_clause){(s.c >> 2 * i) % 3, allowed[i % 2], allowed, (s.d >> 2 * i) % 3};
    return tn_landing_new(body->b, clauses, s.e % 4);
}

static tn_block make_handler(Body *body, Step s, int form) {
    switch (form) {
    case 0: return tn_catch_new(body->b, PICK(body->f->types, s.a));
    case 1: return tn_catch_all_new(body->b);
    case 2: return tn_cleanup_new(body->b);
    case 3: return tn_catch_foreign_new(body->b, type_info(body->f, s.a));
    default: return make_landing(body, s);
    }
}

/* What was being built goes on in one of the ordinary blocks. */
static void enter_handler(Body *body, Step s) {
    tn_builder *b = body->b;
    tn_block handler = PICK(body->handlers, s.a);
    tn_jump(b, PICK(body->blocks, s.b));
    if (s.c & 1) tn_set_handler(b, (tn_block){0});
    tn_position(b, handler);
    for (uint32_t i = 0; i < 1U + (s.c >> 7); i++)
        KEEP(body->values, tn_block_param(b, handler, i));
}

static void call_unknown(Body *body) {
    tn_context *cx = body->f->cx;
    tn_call(body->b, tn_find_or_declare(body->f->m, "unknown", TN_SIGNATURE(cx, tn_void(cx))), NULL,
            0);
}

void exception_step(Body *body, Step s, int form) {
    enum { HANDLERS = 5, FORMS = HANDLERS + 12 };
    tn_builder *b = body->b;
    tn_context *cx = body->f->cx;
    form %= FORMS;
    if (form < HANDLERS) {
        tn_block handler = make_handler(body, s, form);
        KEEP(body->handlers, handler);
        return tn_set_handler(b, handler);
    }
    switch (form - HANDLERS) {
    case 0: return tn_set_handler(b, s.b & 1 ? (tn_block){0} : PICK(body->handlers, s.a));
    case 1: return tn_set_personality(b, personality(body->f, s.a));
    case 2: return tn_throw(b, first_value(body, s));
    case 3: return tn_rethrow(b, value_of(body, tn_exception_type(cx), s.a));
    case 4: return tn_release_exception(b, value_of(body, tn_exception_type(cx), s.a));
    case 5: return tn_resume(b, PICK(body->handlers, s.a));
    case 6:
        return tn_resume_with(b, value_of(body, tn_exception_type(cx), s.a),
                              value_of(body, tn_int(cx, 32), s.b));
    case 7: return KEEP(body->values, tn_selector_value(b, type_info(body->f, s.a)));
    case 8: return s.b & 1 ? tn_jump(b, PICK(body->handlers, s.a)) : call_unknown(body);
    case 9: return call_unknown(body);
    default: return enter_handler(body, s);
    }
}
