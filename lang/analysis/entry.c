/* What analysis starts from (exports, comptime blocks, main and tests), and the work that follows.
 */
#include "lang/analysis/flow.h"
#include "lang/analysis/forms.h"
#include "lang/analysis/function.h"
#include "lang/analysis/reading.h"
#include "lang/builtin/builtin.h"

/* ---- Tests ---- */

static const char *test_name(Sema *s, const Function *test) {
    Name name = test->node->binding.name;
    return name ? text_of(s, name) : "(unnamed)";
}

static void collect_test(Sema *s, const Declaration *declaration) {
    if (s->options.kind != PROGRAM_TESTS || source_at(&s->syntax, s->at)->is_library) return;
    Function *test = NEW(s, Function);
    test->node = AS(const FunctionNode, declaration->node);
    test->space = declaration->space;
    test->type = make_function_type(
        s, make_error_union_type(s, s->types.anyerror, s->types.void_type), (Signature){0});
    if (s->options.filter && test->node->binding.name &&
        !strstr(test_name(s, test), s->options.filter))
        return;
    vector_add(&s->syntax.heap, &s->tests, test);
    function_require(s, test);
}

Value test_functions(Sema *s) {
    Type *entry = library_value(s, "builtin.zig", "TestFn").as_type;
    Value *entries = items_new(s, s->tests.count);
    for (uint32_t i = 0; i < s->tests.count; i++) {
        Function *test = s->tests.items[i];
        Value fields[] = {value_string(s, name_of(s, test_name(s, test))),
                          {.type = test->type, .kind = VALUE_FUNCTION, .function = test},
                          position_text(s, test->node->node.at)};
        for (uint32_t j = 0; j < COUNT_OF(fields); j++)
            fields[j] = coerce(s, fields[j], field_type(s, entry, j));
        entries[i] = aggregate_of(s, entry, fields, COUNT_OF(fields));
    }
    Value array = value_items(make_array_type(s, entry, s->tests.count, NULL), entries);
    return coerce(s, address_of(s, array),
                  make_pointer_type(s, POINTER_SLICE, entry, (Access){.is_const = true}, NULL));
}

/* ---- The work that is waiting ---- */

static void run_member(Sema *s, void *subject) {
    Declaration *declaration = subject;
    const Node *node = declaration->node;
    s->at = node->at;
    if (node->kind == NODE_COMPTIME) {
        Namespace *space = declaration->space;
        Task task = {.kind = TASK_COMPTIME_BLOCK, .subject = declaration, .space = space};
        task_begin(s, &task, space->node->slot_count);
        analyze_any(s, node, NULL);
        task_end(s, &task);
    } else if (node->kind == NODE_TEST) {
        collect_test(s, declaration);
    } else {
        export_declaration(s, declaration);
    }
}

static void run_namespace(Sema *s, Namespace *space) {
    for (uint32_t i = 0; i < space->node->members.count; i++) {
        const Node *node = space->node->members.items[i];
        if (acts_unasked(node) && !(node->flags & NODE_IS_BROKEN))
            attempt(s, run_member, &space->declarations[i]);
    }
}

static void run_export(Sema *s, void *export) {
    apply_export(s, *(const Export *)export);
}

static void finish_value(Sema *s, void *declaration) {
    declaration_finish(s, declaration);
}

static void define_global(Sema *s, void *declaration) {
    declaration_define(s, declaration);
}

typedef struct WorkDone {
    uint32_t namespaces, exports, values, globals, shown;
    uint32_t ordered_bodies;
} WorkDone;

/* Callees are built next after their caller, in the order it named them, while what they share with
 * it is still in the processor's cache. */
static void build_next_body(Sema *s, WorkDone *done) {
    Function **bodies = s->pending_bodies.items;
    for (uint32_t low = done->ordered_bodies, high = s->pending_bodies.count - 1; low < high;
         low++, high--) {
        Function *exchanged = bodies[low];
        bodies[low] = bodies[high];
        bodies[high] = exchanged;
    }
    done->ordered_bodies = --s->pending_bodies.count;
    if (done->ordered_bodies > 0) expect_body(s, bodies[done->ordered_bodies - 1]->node);
    function_build(s, bodies[done->ordered_bodies]);
}

/* Any step may add to any of the lists. */
static bool do_one_step(Sema *s, WorkDone *done) {
    if (done->namespaces < s->pending_namespaces.count)
        run_namespace(s, s->pending_namespaces.items[done->namespaces++]);
    else if (done->exports < s->exports.count)
        attempt(s, run_export, &s->exports.items[done->exports++]);
    else if (done->values < s->pending_values.count)
        attempt(s, finish_value, s->pending_values.items[done->values++]);
    else if (done->globals < s->pending_globals.count)
        attempt(s, define_global, s->pending_globals.items[done->globals++]);
    else if (s->pending_bodies.count > 0)
        build_next_body(s, done);
    else if (done->shown < s->shown_constants.count && !s->syntax.error_count)
        show_global(s, s->shown_constants.items[done->shown++]);
    else
        return !s->syntax.error_count && table_describe_next(s);
    return true;
}

static void do_pending_work(Sema *s, WorkDone *done) {
    for (ArenaMark scratch = arena_mark(&s->scratch); do_one_step(s, done);)
        arena_rewind(&s->scratch, scratch);
}

/* ---- The C `main` ---- */

/* The library's `file` has it. */
static void choose_start(Sema *s, const char *file) {
    s->start = library_value(s, file, "main").function;
    claim_symbol(s, NAME_MAIN, s->start->node->node.at);
    function_handle(s, s->start);
}

/* Code could run sooner only through another export, or from a section. */
static bool start_runs_first(const Sema *s) {
    return s->start && s->options.kind != PROGRAM_LIBRARY && s->exported_names.count == 1 &&
           !s->has_sections && !s->options.debug_information;
}

/* Writes the first values of the sparse variables, and goes on to the start. */
static tn_func build_startup(Sema *s) {
    tn_func startup = tn_declare(s->module, NULL, lower_type(s, s->start->type));
    Task task = {.kind = TASK_BODY, .subject = s->start, .space = s->start->space};
    task_begin(s, &task, 0);
    tn_builder *b = s->now.builder = tn_begin(s->module, startup);
    s->now.comptime = false;
    VECTOR_EACH (variable, &s->sparse_globals) {
        tn_define_global(s->module, variable->global,
                         tn_const_zero(s->module, lower_type(s, variable->value.type)));
        write_sparse(s, tn_global_place(b, variable->global), variable->value);
    }
    uint32_t count = s->start->type->signature->count;
    tn_value *arguments = SCRATCH_ARRAY(s, tn_value, count);
    for (uint32_t i = 0; i < count; i++) arguments[i] = tn_param(b, i);
    tn_return(b, tn_call(b, s->start->handle, arguments, count));
    tn_end(b);
    task_end(s, &task);
    return startup;
}

static void finish_start(Sema *s) {
    if (s->sparse_globals.count && start_runs_first(s)) {
        tn_export(s->module, build_startup(s).symbol, "main");
        return;
    }
    VECTOR_EACH (variable, &s->sparse_globals)
        tn_define_global(s->module, variable->global, variable->image);
    if (s->start) tn_export(s->module, s->start->handle.symbol, "main");
}

static bool gives_exit_status(Sema *s, const Type *result) {
    if (result->kind == TYPE_ERROR_UNION) result = result->child;
    return result->kind == TYPE_VOID || result->kind == TYPE_NORETURN ||
           result == make_int_type(s, false, 8);
}

/* Any other `main` is called from start.zig, which finds its faults as it does without `-g`. */
static bool can_be_c_main(Sema *s, Value main) {
    if (main.kind != VALUE_FUNCTION || !type_is_runtime_function(s, main.type)) return false;
    const FunctionNode *node = main.function->node;
    return main.function->progress == NOT_STARTED && node->body && !node->parameter_count &&
           !node->section && !node->alignment &&
           main.type->signature->convention == CONVENTION_AUTO &&
           gives_exit_status(s, main.type->child);
}

/* A debugger stops at every function called `main`, so for it the program's own is the C one. */
static void export_as_c_main(Sema *s, Function *main) {
    claim_symbol(s, NAME_MAIN, s->at);
    tn_func c_main =
        tn_declare(s->module, NULL, lower_type(s, library_value(s, "start.zig", "main").type));
    tn_set_source(s->module, c_main.symbol, function_name(s, main),
                  location_of(s, main->node->node.at));
    tn_export(s->module, c_main.symbol, "main");
    function_build_as_main(s, main, c_main);
}

static void start_main(Sema *s, void *unused) {
    (void)unused;
    Declaration *main = declaration_find(s, s->root, NAME_MAIN);
    if (map_get(&s->exported_names, NAME_MAIN)) return;
    if (!main || !(main->node->detail & MODIFIER_PUB)) {
        /* Whatever failed may have been about to export one. */
        if (s->options.kind != PROGRAM_EXECUTABLE || s->syntax.error_count) return;
        if (main) fail_at(s, main->node->at, "'main' is not marked 'pub'");
        if (strcmp(tn_context_target(s->cx)->system, "freestanding") == 0) return;
        const Source *root = s->syntax.sources.items[0];
        fail_at(s, root->start, "the root file has no member named 'main'");
    }
    s->at = main->node->at;
    Value function = load(s, declaration_location(s, main));
    if (function.kind == VALUE_FUNCTION && function.type->signature->convention == CONVENTION_C)
        apply_export(s, (Export){address_of(s, function), NAME_MAIN, .at = s->at});
    else if (s->options.debug_information && can_be_c_main(s, function))
        export_as_c_main(s, function.function);
    else
        choose_start(s, "start.zig");
}

void analyze_program(Sema *s) {
    WorkDone done = {0};
    do_pending_work(s, &done);
    if (s->options.kind != PROGRAM_TESTS)
        attempt(s, start_main, NULL);
    else if (!s->syntax.error_count)
        choose_start(s, "test_runner.zig");
    do_pending_work(s, &done);
    if (s->syntax.error_count) return;
    finish_start(s);
    tn_update_errors(s->module);
    builtins_finish(s);
    finish_symbols(s);
    table_finish(s);
    if (s->options.debug_information) show_error_names(s);
    check_library(s);
}
