/* The front end's entry points. Each runs on a large stack of its own. */
#include "host/stack.h"
#include "lang/analysis/forms.h"
#include "lang/analysis/function.h"
#include "lang/analysis/reading.h"
#include "lang/generic/generic.h"

#include <stdlib.h>

/* What check_stack leaves for the calls that do not check, the library's among them. */
enum { STACK_RESERVE_MIB = 8 };

struct Program {
    Sema sema;
    VECTOR(ProgramItem) items;
    /* The request in hand. */
    void (*work)(Program *program);
    const char *path;
    const char *const *names;
    size_t name_count;
    bool wants_functions;
    size_t stack_size;
};

Program *program_new(const ProgramOptions *options) {
    Program *program = calloc(1, sizeof *program);
    if (!program) return NULL;
    program->sema.options = *options;
    program->sema.syntax.colour = options->colour;
    program->sema.syntax.unlimited_heap.reallocate = options->allocator;
    return program;
}

static void free_sema(Sema *s) {
    Heap *heap = &s->syntax.heap.plain;
    Pool *pools[] = {&s->structural_types, &s->namespaces, &s->instances, &s->calls, &s->cells};
    Map *maps[] = {
        &s->error_codes, &s->files,         &s->exported_names,    &s->strings,       &s->floats,
        &s->constants,   &s->lowered_cells, &s->mentions,          &s->searches,      &s->builtins,
        &s->generated,   &s->spare_room,    &s->lowered_constants, &s->library_errors};
    for (size_t i = 0; i < COUNT_OF(pools); i++) pool_release(heap, pools[i]);
    for (size_t i = 0; i < COUNT_OF(maps); i++) map_free(heap, maps[i]);
    VECTOR_EACH (record, &s->indexed_records) {
        map_free(heap, &(*record)->by_name);
        map_free(heap, &(*record)->by_value);
    }
    vector_free(heap, &s->indexed_records);
    vector_free(heap, &s->error_names);
    vector_free(heap, &s->position_names);
    vector_free(heap, &s->pending_bodies);
    vector_free(heap, &s->pending_namespaces);
    vector_free(heap, &s->pending_values);
    vector_free(heap, &s->pending_globals);
    vector_free(heap, &s->shown_constants);
    vector_free(heap, &s->exports);
    vector_free(heap, &s->placements);
    vector_free(heap, &s->imports);
    vector_free(heap, &s->sparse_globals);
    vector_free(heap, &s->tests);
    vector_free(heap, &s->table.listed);
    vector_free(heap, &s->table.types);
    map_free(heap, &s->table.reached);
    arena_free(&s->scratch);
    syntax_free(&s->syntax);
}

void program_free(Program *program) {
    if (!program) return;
    vector_free(&program->sema.syntax.heap.plain, &program->items);
    free_sema(&program->sema);
    free(program);
}

/* ---- Running ---- */

/* Even after the work was given up, for a fault in one comes before that. */
static void check_what_was_skipped(Sema *s) {
    Syntax *syntax = &s->syntax;
    if (!syntax->skips_bodies || s->needs_second_try) return;
    const bool has_given_up = syntax->has_given_up, is_exhausted = syntax->is_exhausted;
    syntax->has_given_up = false;
    if (!JUMP_MARK(*syntax->failure)) check_unread_bodies(s);
    syntax->has_given_up = has_given_up;
    syntax->is_exhausted = is_exhausted;
}

static void run_on_own_stack(void *data) {
    Program *program = data;
    Syntax *syntax = &program->sema.syntax;
    jmp_buf failure;
    syntax->failure = &failure;
    syntax->stack_limit = (uintptr_t)__builtin_frame_address(0) - program->stack_size +
                          ((size_t)STACK_RESERVE_MIB << 20);
    if (!JUMP_MARK(failure)) {
        syntax_start(syntax);
        program->work(program);
    }
    program->sema.task = NULL;
    program->sema.now = (State){0};
    check_what_was_skipped(&program->sema);
    finish_reports(syntax);
    /* The library may still ask about a type, from another stack. No second try could follow. */
    syntax->stack_limit = 0;
    syntax->skips_bodies = false;
}

static bool run(Program *program, void (*work)(Program *program), const char *path) {
    Syntax *syntax = &program->sema.syntax;
    program->work = work;
    program->path = path;
    program->stack_size = (size_t)LIMIT_STACK_MIB << 20;
    /* Under a cap on address space a smaller stack still serves ordinary programs. */
    while (!stack_run(program->stack_size, run_on_own_stack, program)) {
        program->stack_size /= 2;
        if (program->stack_size > (size_t)STACK_RESERVE_MIB << 20) continue;
        syntax->diagnostics.heap = &syntax->diagnostics_heap;
        report_error(syntax, 0, "out of memory: there is no room for a stack to compile on");
        return false;
    }
    return syntax->error_count == 0;
}

static void check_syntax(Program *program) {
    Syntax *syntax = &program->sema.syntax;
    parse_file(syntax, source_read(syntax, program->path, 0));
}

bool program_check_syntax(Program *program, const char *path) {
    return run(program, check_syntax, path);
}

/* Analysis is always within some task; this one is at the root file. */
static void begin_analysis(Program *program, Task *task) {
    Sema *s = &program->sema;
    s->cx = tn_module_context(s->module);
    s->scratch.heap = &s->syntax.heap.plain;
    s->syntax.progress = &s->at;
    check_library(s);
    types_start(s);
    s->root = load_file(s, program->path);
    *task = (Task){.kind = TASK_COMPTIME_BLOCK, .space = s->root->record->space};
    task_begin(s, task, 0);
}

static void end_analysis(Sema *s, Task *task) {
    task_end(s, task);
    if (s->scratch_builder) tn_drop(s->module, s->scratch_function);
    if (s->dyn) drop_generic_scratch(s);
}

static void compile(Program *program) {
    Task task;
    begin_analysis(program, &task);
    analyze_program(&program->sema);
    end_analysis(&program->sema, &task);
}

bool program_compile(Program *program, tn_module *module, const char *path) {
    program->sema.module = module;
    program->sema.syntax.skips_bodies = program->sema.options.skips_bodies;
    return run(program, compile, path) && !program->sema.needs_second_try;
}

/* ---- Finding types and functions ---- */

static bool is_wanted(Program *program, Value value) {
    Sema *s = &program->sema;
    if (program->wants_functions)
        return value.kind == VALUE_FUNCTION && type_is_runtime_function(s, value.type);
    if (value.kind != VALUE_TYPE) return false;
    Type *type = value.as_type;
    return type->kind != TYPE_OPAQUE && type->kind != TYPE_NORETURN &&
           !type_is_comptime_only(s, type);
}

static void add_item(Program *program, const char *name, Value value) {
    Sema *s = &program->sema;
    ProgramItem item = {name, lower_type(s, value.kind == VALUE_TYPE ? value.as_type : value.type),
                        NULL};
    if (value.kind == VALUE_TYPE) {
        type_size(s, value.as_type);
    } else {
        const FunctionNode *node = value.function->node;
        const char **names = NEW_ARRAY(s, const char *, node->parameter_count);
        for (uint32_t i = 0; i < node->parameter_count; i++)
            names[i] = node->parameters[i].binding.name
                           ? text_of(s, node->parameters[i].binding.name)
                           : "";
        item.parameter_names = names;
    }
    vector_add(&s->syntax.heap, &program->items, item);
}

static void find_named(Program *program, const char *name) {
    Sema *s = &program->sema;
    Namespace *space = s->root->record->space;
    Source *source = source_from_text(&s->syntax, "<command line>", name, strlen(name));
    source->is_argument = true;
    Node *expression = parse_lone_expression(&s->syntax, source);
    resolve_lone_expression(&s->syntax, (Container *)space->node, expression);
    Task task = {.kind = TASK_COMPTIME_BLOCK, .space = space};
    task_begin(s, &task, space->node->slot_count);
    s->at = source->start;
    Value value = evaluate(s, expression, NULL);
    if (!is_wanted(program, value))
        fail(s,
             program->wants_functions ? "'%s' is not a function that can be called at run time"
                                      : "'%s' is not a type with a layout",
             name);
    add_item(program, name, value);
    task_end(s, &task);
}

/* A file that was imported, or a container with no fields, is a namespace and not data. */
static bool is_own_record(const Sema *s, Type *type) {
    if (!type_has_record(type)) return false;
    const Namespace *space = type->record->space;
    return type != s->root && (!space || type->record->field_count > 0 ||
                               (space->parent && space->node->members.count == 0));
}

static void find_all(Program *program) {
    Sema *s = &program->sema;
    Namespace *space = s->root->record->space;
    for (uint32_t i = 0; i < space->node->members.count; i++) {
        const Node *node = space->node->members.items[i];
        const Variable *variable = AS(const Variable, node);
        bool may_be_type =
            node->kind == NODE_VARIABLE && (node->flags & NODE_IS_CONST) && variable->value;
        if (program->wants_functions ? node->kind != NODE_FUNCTION : !may_be_type) continue;
        s->at = node->at;
        Value value = load(s, declaration_location(s, &space->declarations[i]));
        if ((value.kind != VALUE_TYPE || is_own_record(s, value.as_type)) &&
            is_wanted(program, value))
            add_item(program, text_of(s, member_name(node)), value);
    }
}

static void find_items(Program *program) {
    Task task;
    begin_analysis(program, &task);
    if (program->name_count == 0) find_all(program);
    for (size_t i = 0; i < program->name_count; i++) find_named(program, program->names[i]);
    end_analysis(&program->sema, &task);
}

bool program_find_types(Program *program, tn_module *module, const char *path,
                        const char *const *names, size_t count) {
    program->sema.module = module;
    program->names = names;
    program->name_count = count;
    return run(program, find_items, path);
}

bool program_find_functions(Program *program, tn_module *module, const char *path,
                            const char *const *names, size_t count) {
    program->wants_functions = true;
    return program_find_types(program, module, path, names, count);
}

/* ---- Results ---- */

const ProgramItem *program_item(const Program *program, size_t index) {
    return index < program->items.count ? &program->items.items[index] : NULL;
}

bool program_needs_second_try(const Program *program) {
    return program->sema.needs_second_try;
}

const char *program_diagnostics(const Program *program) {
    return buffer_text(&program->sema.syntax.diagnostics);
}

const char *program_file(const Program *program, size_t index) {
    VECTOR_EACH (source, &program->sema.syntax.sources)
        if (!(*source)->is_library && !(*source)->is_argument && index-- == 0)
            return (*source)->path;
    return NULL;
}

double program_parse_seconds(const Program *program) {
    return program->sema.parse_seconds;
}
