/* Gives the library a record's fields when it asks for them.
 *
 * A field whose type is not yet known is lowered from the way it is written: a pointer has a layout
 * before its pointee is evaluated, and an array an alignment before its length is. The library then
 * asks for no more than it needs, so that any cycle which it finds is a true one. */
#include "lang/generic/generic.h"
#include "lang/type/lower.h"

/* Something that the library may ask for later. */
typedef struct Promise {
    Sema *s;
    Type *record; /* NULL for what is behind a pointer, and so no part of one */
    uint32_t field;
    Namespace *space;
    const Node *node;
    tn_type type; /* the answer is this or the number */
    uint64_t number;
} Promise;

static Promise *new_promise(Sema *s, Promise model) {
    model.s = s;
    return arena_copy(&s->syntax.arena, &model, sizeof model);
}

/* An error must not jump across the library's frames. check_library takes it up beyond them, and
 * until then analysis goes on, so it gets back the task that it was in. */
bool answer_library(Sema *s, void (*work)(Sema *s, void *data), void *data) {
    jmp_buf failure, *outer = s->syntax.failure;
    if (s->syntax.has_given_up) return false;
    Task *task = s->task;
    const State before = s->now;
    s->syntax.failure = &failure;
    if (JUMP_MARK(failure)) {
        s->task = task;
        s->now = before;
    } else {
        work(s, data);
    }
    s->syntax.failure = outer;
    return !s->syntax.has_given_up;
}

typedef struct Errand {
    Promise *promise;
    void (*work)(Sema *s, Promise *promise);
} Errand;

static void run_errand(Sema *s, void *data) {
    const Errand *errand = data;
    errand->work(s, errand->promise);
}

static bool keep(Promise *promise, void (*work)(Sema *s, Promise *promise)) {
    return answer_library(promise->s, run_errand, &(Errand){promise, work});
}

static void begin_evaluation(Sema *s, Task *task, const Promise *promise) {
    *task = (Task){.kind = TASK_LAYOUT, .subject = promise, .space = promise->space};
    task_begin(s, task, promise->space->node->slot_count);
}

/* ---- Types as they are written ---- */

static void evaluate_written(Sema *s, Promise *promise) {
    Task task;
    begin_evaluation(s, &task, promise);
    Type *type = evaluate_type(s, promise->node);
    s->at = node_start(promise->node);
    if (promise->record) check_field_type(s, promise->record, type);
    promise->type = lower_type(s, type);
    task_end(s, &task);
}

static void evaluate_length(Sema *s, Promise *promise) {
    const ArrayTypeNode *array = AS(const ArrayTypeNode, promise->node);
    Task task;
    begin_evaluation(s, &task, promise);
    promise->number =
        evaluate_unsigned(s, array->length, s->types.usize) + (array->sentinel != NULL);
    task_end(s, &task);
}

static tn_type give_pointee(tn_context *cx, void *data) {
    (void)cx;
    Promise pointee = *(const Promise *)data;
    pointee.record = NULL;
    pointee.node = AS(const PointerTypeNode, pointee.node)->child;
    return keep(&pointee, evaluate_written) ? pointee.type : (tn_type){0};
}

static void evaluate_pointer_alignment(Sema *s, Promise *promise) {
    Task task;
    begin_evaluation(s, &task, promise);
    promise->number = evaluate_alignment(s, AS(const PointerTypeNode, promise->node)->alignment);
    task_end(s, &task);
}

static bool give_number(Promise *promise, void (*work)(Sema *s, Promise *promise),
                        uint64_t *number) {
    bool is_kept = keep(promise, work);
    *number = promise->number;
    return is_kept;
}

static bool give_pointer_alignment(tn_context *cx, void *data, uint64_t *number) {
    (void)cx;
    return give_number(data, evaluate_pointer_alignment, number);
}

static bool give_length(tn_context *cx, void *data, uint64_t *number) {
    (void)cx;
    return give_number(data, evaluate_length, number);
}

static tn_type lower_written_pointer(Sema *s, Promise written) {
    const PointerTypeNode *node = AS(const PointerTypeNode, written.node);
    Access access = written_access(&node->node);
    tn_pointer_options options = {
        .size = sizeof options,
        .flags = pointer_flags(node->node.detail, access),
        .lazy_pointee = give_pointee,
        .lazy_alignment = node->alignment ? give_pointer_alignment : NULL,
        .data = new_promise(s, written),
        .location = layout_location(s, node->node.at),
    };
    return make_pointer(s, node->node.detail, (tn_type){0}, &options);
}

/* Looks through the names of constants that are still to be evaluated, or are being so. */
static Promise follow_aliases(Promise written) {
    for (int hops = 0; hops < LIMIT_NESTING && written.node->kind == NODE_DECLARED; hops++) {
        const Declaration *named = declaration_named(written.space, AS(const Word, written.node));
        const Variable *alias = AS(const Variable, named->node);
        if (named->node->kind != NODE_VARIABLE || !(named->node->flags & NODE_IS_CONST) ||
            !alias->value || named->progress == FINISHED || (named->node->flags & NODE_IS_BROKEN))
            break;
        written.space = named->space;
        written.node = alias->value;
    }
    return written;
}

/* Whether an array's length can be had without evaluating anything. */
static bool has_plain_length(Promise array) {
    array.node = AS(const ArrayTypeNode, array.node)->length;
    array = follow_aliases(array);
    if (array.node->kind == NODE_DECLARED)
        return declaration_named(array.space, AS(const Word, array.node))->progress == FINISHED;
    return array.node->kind == NODE_INTEGER || array.node->kind == NODE_CAPTURED;
}

/* A slice, or an optional that is wider than a pointer. */
static bool is_foreign_to_c(Promise written) {
    const Node *node = written.node;
    if (node->kind != NODE_OPTIONAL_TYPE)
        return node->kind == NODE_POINTER_TYPE && node->detail == POINTER_SLICE;
    written.node = AS(const Unary, node)->operand;
    node = follow_aliases(written).node;
    return node->kind != NODE_POINTER_TYPE || node->detail == POINTER_SLICE ||
           node->detail == POINTER_C || written_access(node).allows_zero;
}

/* Whether some part of the type can be left for later. */
static bool can_wait(Promise written) {
    for (int depth = 0; depth < LIMIT_NESTING; depth++) {
        written = follow_aliases(written);
        const Node *node = written.node;
        if (written.record->record->layout == LAYOUT_EXTERN && is_foreign_to_c(written))
            return false;
        if (node->kind == NODE_POINTER_TYPE) return !AS(const PointerTypeNode, node)->host_size;
        if (node->kind == NODE_OPTIONAL_TYPE)
            written.node = AS(const Unary, node)->operand;
        else if (node->kind != NODE_ARRAY_TYPE)
            return false;
        else if (has_plain_length(written))
            written.node = AS(const ArrayTypeNode, node)->child;
        else
            return true;
    }
    return false;
}

static tn_type lower_written(Sema *s, Promise written) {
    check_stack(&s->syntax, written.node->at);
    if (!can_wait(written)) {
        evaluate_written(s, &written);
        return written.type;
    }
    Promise inner = written = follow_aliases(written);
    if (written.node->kind == NODE_POINTER_TYPE) return lower_written_pointer(s, written);
    if (written.node->kind == NODE_OPTIONAL_TYPE) {
        inner.node = AS(const Unary, written.node)->operand;
        return tn_optional(s->cx, lower_written(s, inner));
    }
    inner.node = AS(const ArrayTypeNode, written.node)->child;
    return tn_array_lazy(s->cx, lower_written(s, inner), give_length, new_promise(s, written),
                         layout_location(s, written.node->at));
}

/* ---- Fields ---- */

/* Whether a length that could be left for later might turn out to be a `dyn` count. */
static bool awaits_dyn_count(Sema *s, Promise written) {
    if (!type_mentions(s, written.space->type)) return false;
    const Node *node = follow_aliases(written).node;
    if (node->kind != NODE_OPTIONAL_TYPE) return node->kind == NODE_ARRAY_TYPE;
    return AS(const Unary, node)->operand->kind != NODE_POINTER_TYPE;
}

static Promise written_field(Type *type, uint32_t index) {
    return (Promise){
        .record = type, .space = type->record->space, .node = field_node(type, index)->type};
}

static bool field_can_wait(Sema *s, Type *type, uint32_t index) {
    Promise written = written_field(type, index);
    return type->record->fields[index].type_progress != FINISHED && written.node &&
           !type_is_packed(type) && can_wait(written) && !awaits_dyn_count(s, written);
}

typedef struct Visit {
    const struct Visit *earlier;
    const Type *record;
} Visit;

static bool is_first_visit(Sema *s, const Visit **visits, const Type *record) {
    for (const Visit *visit = *visits; visit; visit = visit->earlier)
        if (visit->record == record) return false;
    *visits = arena_copy(&s->scratch, &(Visit){*visits, record}, sizeof(Visit));
    return true;
}

/* Evaluates only those fields that the alignment of `whole` needs in any case. */
static bool holds(Sema *s, Type *whole, const Type *part, const Visit **visits) {
    check_stack(&s->syntax, s->at);
    if (whole == part) return true;
    if (whole->kind == TYPE_ARRAY || whole->kind == TYPE_OPTIONAL ||
        whole->kind == TYPE_ERROR_UNION)
        return holds(s, whole->child, part, visits);
    if (whole->kind != TYPE_STRUCT && whole->kind != TYPE_UNION) return false;
    if (!is_first_visit(s, visits, whole)) return false;
    for (uint32_t i = 0; i < whole->record->field_count; i++) {
        const Field *field = &whole->record->fields[i];
        if (field->is_comptime || field->type_progress == IN_PROGRESS ||
            field_can_wait(s, whole, i))
            continue;
        if (holds(s, field_type(s, whole, i), part, visits)) return true;
    }
    return false;
}

bool is_within_its_element(Sema *s, Type *array) {
    return holds(s, array->child, array, &(const Visit *){NULL});
}

/* Such an array is a cycle unless it is empty, so its length cannot wait. */
static bool is_array_of_its_record(Sema *s, Promise written) {
    for (int depth = 0; depth < LIMIT_NESTING; depth++) {
        written = follow_aliases(written);
        if (written.node->kind != NODE_ARRAY_TYPE) break;
        written.node = AS(const ArrayTypeNode, written.node)->child;
    }
    if (written.node->kind == NODE_POINTER_TYPE || written.node->kind == NODE_OPTIONAL_TYPE)
        return false;
    Task task;
    begin_evaluation(s, &task, &written);
    Type *element = evaluate_type(s, written.node);
    task_end(s, &task);
    return element == written.record;
}

static tn_type lower_field_type(Sema *s, Type *type, uint32_t index) {
    if (type->record->fields[index].is_comptime) return tn_void(s->cx);
    if (field_can_wait(s, type, index) && !is_array_of_its_record(s, written_field(type, index)))
        return lower_written(s, written_field(type, index));
    Type *own = field_type(s, type, index);
    if (type_is_packed(type)) own = packed_form(s, own);
    return own->kind == TYPE_FUNCTION ? tn_void(s->cx) : lower_type(s, own);
}

static void evaluate_field_alignment(Sema *s, Promise *promise) {
    promise->number = field_alignment(s, promise->record, promise->field);
}

static bool give_field_alignment(tn_context *cx, void *data, uint64_t *number) {
    (void)cx;
    return give_number(data, evaluate_field_alignment, number);
}

static uint32_t evaluate_bit_width(Sema *s, Namespace *space, const Node *width) {
    Task task;
    begin_evaluation(s, &task, &(Promise){.space = space});
    uint64_t bits = evaluate_unsigned(s, width, make_int_type(s, false, 16));
    task_end(s, &task);
    return (uint32_t)bits;
}

static void add_field(Sema *s, Type *type, uint32_t index) {
    Namespace *space = type->record->space;
    const Field *field = &type->record->fields[index];
    const FieldNode *node = field_node(type, index);
    if (node->at) s->at = node->at;
    tn_type lowered = lower_field_type(s, type, index);
    tn_field_options options = {.size = sizeof options, .location = layout_location(s, node->at)};
    if (type->record->layout != LAYOUT_PACKED) options.alignment = field->alignment;
    if (node->alignment && !field->alignment) {
        options.lazy_alignment = give_field_alignment;
        options.data = new_promise(s, (Promise){.record = type, .field = index});
    }
    options.is_bit_field = node->bit_width != NULL;
    if (node->bit_width) options.bit_width = evaluate_bit_width(s, space, node->bit_width);
    const char *name = node->is_unnamed && node->bit_width ? NULL : text_of(s, field->name);
    tn_add_field(s->cx, type->lowered, name, lowered, &options);
    check_library(s);
}

static void add_fields(Sema *s, Promise *promise) {
    Type *type = promise->record;
    Position at = s->at;
    check_stack(&s->syntax, at);
    for (uint32_t i = 0; i < type->record->field_count; i++) add_field(s, type, i);
    s->at = at;
    if (union_stores_enum(s, type) || type_is_packed(type))
        tn_set_backing(s->cx, type->lowered, lower_type(s, record_tag(s, type)));
}

static bool give_fields(tn_context *cx, void *data, tn_type record) {
    (void)cx, (void)record;
    return keep(data, add_fields);
}

static void add_witnesses(Sema *s, Promise *promise) {
    supply_witnesses(s, promise->record);
}

static bool give_witnesses(tn_context *cx, void *data, tn_type record) {
    (void)cx, (void)record;
    return keep(data, add_witnesses);
}

void promise_witnesses(Sema *s, Type *type, tn_record_options *options) {
    if (!may_have_witnesses(s, type)) return;
    options->lazy_witnesses = give_witnesses;
    if (!options->data) options->data = new_promise(s, (Promise){.record = type});
}

tn_type lower_record(Sema *s, Type *type) {
    static const tn_layout layouts[] = {[LAYOUT_AUTO] = TN_LAYOUT_AUTO,
                                        [LAYOUT_EXTERN] = TN_LAYOUT_C,
                                        [LAYOUT_PACKED] = TN_LAYOUT_PACKED};
    const Record *record = type->record;
    tn_record_options options = {
        .size = sizeof options,
        .layout = layouts[record->layout],
        .location = layout_location(s, record->space ? record->space->node->node.at : 0),
        .lazy_fields = give_fields,
        .data = new_promise(s, (Promise){.record = type}),
    };
    tn_kind kind = type->kind == TYPE_STRUCT   ? TN_KIND_STRUCT
                   : union_stores_tag(s, type) ? TN_KIND_TAGGED_UNION
                                               : TN_KIND_UNION;
    promise_witnesses(s, type, &options);
    return declare_record(s, type, kind, &options);
}
