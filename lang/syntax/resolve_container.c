/* Resolves containers and functions, and checks what their form alone shows. */
#include "lang/syntax/resolver.h"

static Label label_at(const void *labels, uint32_t index, size_t stride) {
    Label label;
    memcpy(&label, (const char *)labels + index * stride, sizeof label);
    return label;
}

/* Each name seen so far has a marker on top of its meanings, which keeps the check linear. */
void check_distinct(Resolver *r, const void *labels, uint32_t count, size_t stride,
                    const char *what) {
    if (count < 2) return;
    Meaning **meanings = r->syntax->meanings.items;
    ArenaMark memory = arena_mark(&r->syntax->scopes);
    Meaning *markers = arena_allocate(&r->syntax->scopes, count * sizeof *markers);
    for (uint32_t i = 0; i < count; i++) {
        Label label = label_at(labels, i, stride);
        Meaning *seen = meanings[label.name];
        if (seen && seen->kind == MEANING_MARKER && label.name != NAME_DISCARD) {
            report_error(r->syntax, seen->at, "duplicate %s '%s'", what,
                         name_text(r->syntax, label.name));
            report_note(r->syntax, label.at, "duplicate name here");
        }
        markers[i] = (Meaning){seen, .name = label.name, .at = label.at, .kind = MEANING_MARKER};
        meanings[label.name] = &markers[i];
    }
    while (count-- > 0) meanings[markers[count].name] = markers[count].hidden;
    arena_rewind(&r->syntax->scopes, memory);
}

/* ---- Functions ---- */

static bool mentions_parameter(Resolver *r, Node *type, const uint32_t *uses) {
    uint32_t before = *uses;
    resolve_comptime(r, type);
    return *uses != before;
}

/* The parameters of a bare prototype are only there to be read, so they may go unused. */
static void resolve_prototype(Resolver *r, FunctionNode *function) {
    uint32_t *uses = arena_allocate(&r->syntax->scopes, sizeof *uses);
    *uses = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        ParameterNode *parameter = &function->parameters[i];
        parameter->is_dependent = mentions_parameter(r, parameter->type, uses);
        if (function->body && !parameter->binding.name)
            report_error(r->syntax, parameter->binding.at, "missing parameter name");
        if (!function->body && meaning_of(r, parameter->binding.name)) continue;
        declare_local(r, &parameter->binding,
                      function->body ? MEANING_PARAMETER : MEANING_PROTOTYPE);
        if (r->latest && r->latest->binding == &parameter->binding)
            r->latest->parameter_uses = uses;
    }
    resolve(r, function->alignment);
    resolve(r, function->address_space);
    resolve(r, function->section);
    resolve(r, function->convention);
    if (mentions_parameter(r, function->result, uses))
        function->node.detail |= MODIFIER_DEPENDENT_RESULT;
    if (!function->body && (function->node.detail & MODIFIER_INFERS_ERRORS))
        report_error(r->syntax, function->result->at,
                     "function prototype may not have inferred error set");
}

void resolve_function_type(Resolver *r, FunctionNode *function) {
    if (function->binding.name)
        report_error(r->syntax, function->binding.at, "function type cannot have a name");
    const Node *placement = function->alignment ? function->alignment
                            : function->section ? function->section
                                                : function->address_space;
    if (placement)
        report_error(r->syntax, placement->at,
                     "function type cannot have an alignment, a linksection or an addrspace");
    ScopeMark scope = scope_open(r);
    resolve_prototype(r, function);
    scope_close(r, scope);
}

/* Whether each parameter is put to use can be judged only with the body. */
static void leave_body_for_later(Resolver *r, SkippedBody *skipped, ScopeMark scope) {
    skipped->prototype_slots = r->activation.slot_count;
    for (Meaning *parameter = r->latest; parameter != scope.latest;
         parameter = parameter->earlier) {
        parameter->binding->mention = parameter->used_at        ? MENTION_USE
                                      : parameter->discarded_at ? MENTION_DISCARD
                                                                : MENTION_NONE;
        parameter->is_excused = !parameter->used_at || !parameter->discarded_at;
    }
}

static void declare_again(Resolver *r, Binding *parameter) {
    r->activation.slot_count = parameter->slot;
    declare_local(r, parameter, MEANING_PARAMETER);
    if (parameter->mention == MENTION_USE) r->latest->used_at = parameter->at;
    if (parameter->mention == MENTION_DISCARD) r->latest->discarded_at = parameter->at;
}

static void resolve_function(Resolver *r, FunctionNode *function) {
    bool is_extern = function->node.detail & MODIFIER_EXTERN;
    if (is_extern == (function->body != NULL))
        report_error(r->syntax, function->node.at,
                     is_extern ? "extern functions have no body"
                               : "non-extern function has no body");
    if (function->convention && (function->node.detail & MODIFIER_INLINE))
        report_error(r->syntax, function->convention->at,
                     "explicit callconv incompatible with inline keyword");
    ScopeMark scope = scope_open(r);
    resolve_prototype(r, function);
    r->activation.in_function = true;
    if (function->body && function->body->kind == NODE_SKIPPED_BODY)
        leave_body_for_later(r, AS(SkippedBody, function->body), scope);
    else
        resolve(r, function->body);
    scope_close(r, scope);
    function->slot_count = r->activation.slot_count;
    r->activation.slot_count = 0;
}

/* ---- Containers ---- */

static void resolve_global(Resolver *r, Variable *variable) {
    const Node *node = &variable->node;
    bool is_extern = node->detail & MODIFIER_EXTERN;
    if (is_extern == (variable->value != NULL))
        report_error(r->syntax, node->at,
                     is_extern ? "extern variables have no initializers"
                               : "variables must be initialized");
    else if (is_extern && !variable->type)
        report_error(r->syntax, node->at, "unable to infer variable type");
    if ((node->detail & MODIFIER_THREADLOCAL) && (node->flags & NODE_IS_CONST))
        report_error(r->syntax, node->at, "threadlocal variable cannot be constant");
    r->activation.in_comptime = true;
    resolve_variable_parts(r, variable);
}

static void resolve_field(Resolver *r, FieldNode *field) {
    resolve_comptime(r, field->type);
    resolve_comptime(r, field->alignment);
    resolve_comptime(r, field->bit_width);
    resolve_comptime(r, field->value);
}

/* What is wrong with the field in this kind of container, or NULL. */
static const char *field_fault(const Container *container, const FieldNode *field) {
    Name keyword = container->keyword;
    if (keyword == NAME_OPAQUE) return "opaque types cannot have fields";
    if (field->bit_width && container->layout != LAYOUT_EXTERN)
        return "only extern structs and unions can have bit-fields";
    if (field->alignment && container->layout == LAYOUT_PACKED)
        return "unable to override alignment of packed fields";
    if (field->is_comptime && (keyword != NAME_STRUCT || container->layout != LAYOUT_AUTO))
        return "only the fields of an ordinary struct can be marked comptime";
    if (field->is_comptime && !field->value)
        return "comptime field without default initialization value";
    if (keyword == NAME_ENUM && field->type) return "enum fields do not have types";
    if (keyword == NAME_ENUM && field->alignment) return "enum fields cannot be aligned";
    if (keyword == NAME_ENUM && field->value && !container->argument)
        return "value assigned to enum tag with inferred tag type";
    if (keyword != NAME_UNION) return NULL;
    if (!field->type && !container->infers_tag && !container->argument)
        return "union field missing type";
    if (field->value && !(container->infers_tag && container->argument))
        return "explicitly valued tagged union missing integer tag type";
    return NULL;
}

static const char *container_fault(const Container *container) {
    bool has_tag = container->infers_tag || container->argument;
    if (container->keyword == NAME_STRUCT && has_tag && container->layout != LAYOUT_PACKED)
        return "non-packed struct does not support backing integer type";
    if (container->keyword == NAME_UNION && has_tag && container->layout != LAYOUT_AUTO)
        return "extern and packed unions do not support enum tag type";
    if (container->is_non_exhaustive && !has_tag)
        return "non-exhaustive enum missing integer tag type";
    return NULL;
}

static void resolve_fields(Resolver *r, Container *container) {
    const char *fault = container_fault(container);
    if (fault) report_error(r->syntax, container->node.at, "%s", fault);
    const char *what = container->keyword == NAME_ENUM    ? "enum member name"
                       : container->keyword == NAME_UNION ? "union member name"
                                                          : "struct member name";
    check_distinct(r, container->fields, container->field_count, sizeof(FieldNode), what);
    resolve(r, container->argument);
    for (uint32_t i = 0; i < container->field_count; i++) {
        FieldNode *field = &container->fields[i];
        const Meaning *member = r->syntax->meanings.items[field->name];
        if (member && member->kind == MEANING_MEMBER && member->level == r->level) {
            report_error(r->syntax, field->at, "duplicate %s '%s'", what,
                         name_text(r->syntax, field->name));
            report_note(r->syntax, member->at, "duplicate name here");
        }
        if ((fault = field_fault(container, field)))
            report_error(r->syntax, field->at, "%s", fault);
        resolve_field(r, field);
    }
}

void resolve_tuple_type(Resolver *r, Container *tuple) {
    if (tuple->layout != LAYOUT_AUTO)
        report_error(r->syntax, tuple->node.at, "extern and packed tuples are not supported");
    if (tuple->argument)
        report_error(r->syntax, tuple->argument->at, "tuple does not support backing integer type");
    if (tuple->members.count)
        syntax_fail(r->syntax, tuple->members.items[0]->at,
                    "tuple declarations cannot contain declarations");
    for (uint32_t i = 0; i < tuple->field_count; i++) {
        FieldNode *field = &tuple->fields[i];
        if (field->name) report_error(r->syntax, field->at, "tuple field has a name");
        if (field->alignment) report_error(r->syntax, field->at, "tuple field has alignment");
        if (field->is_comptime != (field->value != NULL))
            report_error(r->syntax, field->at,
                         "a tuple field has a default value if, and only if, it is comptime");
        resolve_field(r, field);
    }
}

static void finish_activation(Resolver *r, Container *container) {
    if (container->slot_count < r->activation.slot_count)
        container->slot_count = r->activation.slot_count;
    r->activation = (Activation){0};
}

/* A test's name is a text of its own, or that of a declaration. */
static void check_test_name(Resolver *r, const Binding *name) {
    if (name->is_quoted && name_length(r->syntax, name->name) == 0)
        report_error(r->syntax, name->at, "empty test name must be omitted");
    if (!name->is_quoted && !meaning_of(r, name->name))
        report_error(r->syntax, name->at, "use of undeclared identifier '%s'",
                     name_text(r->syntax, name->name));
}

static void check_test_names(Resolver *r, NodeList members, bool quoted) {
    Label *names = arena_allocate(&r->syntax->scopes, members.count * sizeof *names);
    uint32_t count = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        if (members.items[i]->kind != NODE_TEST) continue;
        const Binding *name = &AS(const FunctionNode, members.items[i])->binding;
        if (!name->name || name->is_quoted != quoted) continue;
        check_test_name(r, name);
        names[count++] = (Label){name->name, name->at};
    }
    check_distinct(r, names, count, sizeof *names, quoted ? "test name" : "decltest");
}

typedef struct MemberWork {
    Resolver *resolver;
    Node *member;
} MemberWork;

static void resolve_member(void *data) {
    Resolver *r = ((MemberWork *)data)->resolver;
    Node *member = ((MemberWork *)data)->member;
    if (member->kind == NODE_VARIABLE)
        resolve_global(r, AS(Variable, member));
    else if (member->kind == NODE_COMPTIME)
        resolve(r, member);
    else
        resolve_function(r, AS(FunctionNode, member));
}

static uint32_t unsettled_errors(const Resolver *r) {
    return r->syntax->error_count - r->settled_errors;
}

/* An error spoils only the innermost member that holds it. */
static void attempt_member(Resolver *r, Node *member) {
    Enclosure *enclosure = r->enclosure;
    uint32_t level = r->level, earlier = unsettled_errors(r);
    ScopeMark scope = scope_open(r);
    if (!syntax_attempt(r->syntax, resolve_member, &(MemberWork){r, member})) {
        scope_abandon(r, scope);
        r->enclosure = enclosure;
        r->level = level;
    }
    if (LIKELY(unsettled_errors(r) == earlier)) return;
    member->flags |= NODE_IS_BROKEN;
    r->settled_errors += unsettled_errors(r) - earlier;
}

static void resolve_members(Resolver *r, Container *container) {
    resolve_fields(r, container);
    finish_activation(r, container);
    bool has_tests = false;
    for (uint32_t i = 0; i < container->members.count; i++) {
        Node *member = container->members.items[i];
        attempt_member(r, member);
        finish_activation(r, container);
        has_tests |= member->kind == NODE_TEST;
    }
    if (!has_tests) return;
    check_test_names(r, container->members, true);
    check_test_names(r, container->members, false);
}

/* Resolves the container's members, or instead of them an expression that stands among them. */
static void resolve_within(Resolver *r, Container *container, Node *expression) {
    Enclosure enclosure = {r->enclosure, container, 0};
    Activation interrupted = r->activation;
    ScopeMark scope = scope_open(r);
    r->enclosure = &enclosure;
    r->activation = (Activation){0};
    r->level++;
    for (uint32_t i = 0; i < container->members.count; i++) {
        const Node *member = container->members.items[i];
        if (member->kind == NODE_VARIABLE)
            declare_member(r, &AS(const Variable, member)->binding, i);
        if (member->kind == NODE_FUNCTION)
            declare_member(r, &AS(const FunctionNode, member)->binding, i);
    }
    if (expression)
        resolve(r, expression);
    else
        resolve_members(r, container);
    finish_activation(r, container);
    scope_close(r, scope);
    r->level--;
    r->activation = interrupted;
    r->enclosure = enclosure.outer;
}

void resolve_container(Resolver *r, Container *container) {
    resolve_within(r, container, NULL);
}

/* ---- The entry points ---- */

static Resolver begin_resolving(Syntax *syntax) {
    if (syntax->has_stale_meanings) syntax->meanings.count = 0;
    syntax->has_stale_meanings = true;
    uint32_t known = syntax->meanings.count, name_count = syntax->names.entries.count + 1;
    vector_set_count(&syntax->heap, &syntax->meanings, name_count);
    memset((void *)(syntax->meanings.items + known), 0, (name_count - known) * sizeof(Meaning *));
    syntax->builtin_calls.count = 0;
    return (Resolver){.syntax = syntax, .settled_errors = syntax->error_count};
}

static void end_resolving(const Resolver *r) {
    if (unsettled_errors(r)) give_up(r->syntax);
    r->syntax->has_stale_meanings = false;
}

void resolve_skipped_body(Syntax *syntax, const SkippedBody *skipped) {
    FunctionNode *function = skipped->function;
    Resolver r = begin_resolving(syntax);
    r.home = skipped->home;
    for (const Container *around = r.home; around; around = around->outer) r.home_level++;
    r.level = r.home_level;
    ScopeMark scope = scope_open(&r);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        declare_again(&r, &function->parameters[i].binding);
    r.activation = (Activation){.slot_count = skipped->prototype_slots, .in_function = true};
    resolve(&r, function->body);
    scope_close(&r, scope);
    function->slot_count = r.activation.slot_count;
    end_resolving(&r);
}

void resolve_lone_expression(Syntax *syntax, Container *file, Node *expression) {
    Resolver resolver = begin_resolving(syntax);
    resolve_within(&resolver, file, expression);
    end_resolving(&resolver);
}

void resolve_file(Syntax *syntax, Container *file) {
    resolve_lone_expression(syntax, file, NULL);
}
