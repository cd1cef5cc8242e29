/* Resolution's state. Each name points to its innermost meaning, so a use costs one lookup. */
#pragma once

#include "lang/syntax/tree.h"

typedef enum MeaningKind {
    MEANING_MEMBER,
    MEANING_PARAMETER,
    MEANING_CONSTANT,
    MEANING_VARIABLE,
    MEANING_CAPTURE,
    MEANING_PROTOTYPE, /* a parameter of a function that has no body */
    MEANING_MARKER,    /* no meaning: check_distinct has seen the name */
} MeaningKind;

typedef struct Meaning {
    struct Meaning *hidden;  /* the same name's, further out */
    struct Meaning *earlier; /* the one that came into sight before this */
    Name name;
    Position at;
    MeaningKind kind;
    uint32_t level;           /* how many containers are around it */
    uint32_t index;           /* its slot, or its number among the members */
    Binding *binding;         /* of a local */
    uint32_t *parameter_uses; /* of a parameter: counts those of all in its prototype */
    Position used_at, discarded_at, mutated_at; /* the latest of each */
    bool is_excused;                            /* from being used */
    const Container *captor; /* the latest container to capture it, and as which */
    uint32_t capture_index;
} Meaning;

/* A container that is being resolved. */
typedef struct Enclosure {
    struct Enclosure *outer;
    Container *container;
    uint32_t capture_capacity;
} Enclosure;

/* Something that a jump may leave or go to. */
typedef struct JumpTarget {
    struct JumpTarget *outer;
    Node *node;
    Name label;
    uint32_t breaks, continues; /* that go to it */
    bool is_label_used;
    bool is_finished; /* a loop whose `else` is being resolved */
    bool wants_place, captures_place;
} JumpTarget;

/* What does not reach into a nested container. */
typedef struct Activation {
    JumpTarget *targets;
    uint32_t slot_count;
    uint32_t open_jumps; /* those so far that leave the function, or go to one of `targets` */
    bool in_function, in_defer;
    bool in_comptime; /* as its form alone shows */
} Activation;

typedef struct Resolver {
    Syntax *syntax;
    Meaning *latest;
    Enclosure *enclosure;
    uint32_t level;
    /* The container of a body that was skipped, and its level. Its members, and those of the
     * containers around it, come into sight only as they are named. */
    const Container *home;
    uint32_t home_level;
    Activation activation;
    uint32_t settled_errors; /* those that spoil nothing, or only a member that is marked broken */
} Resolver;

typedef struct ScopeMark {
    Meaning *latest;
    ArenaMark memory;
} ScopeMark;

/* Comparing one is a mistake, unless parentheses say that its address is meant. */
static inline bool is_bare_string(const Node *node) {
    return node->kind == NODE_STRING && !(node->flags & NODE_IS_GROUPED);
}

/* ---- resolve_name.c ---- */

static inline ScopeMark scope_open(const Resolver *r) {
    return (ScopeMark){r->latest, arena_mark(&r->syntax->scopes)};
}

/* Brings the members with that name into sight, of `container` and of those around it. */
void recall_members(Resolver *r, const Container *container, uint32_t level, Name name);

/* The innermost, or NULL. */
static inline Meaning *meaning_of(Resolver *r, Name name) {
    if (!r->syntax->meanings.items[name] && r->home && name)
        recall_members(r, r->home, r->home_level, name);
    return r->syntax->meanings.items[name];
}

/* Reports what was declared since the mark and never put to use. */
void scope_close(Resolver *r, ScopeMark mark);
/* Closes the scopes that an error has cut short. Any local may have been used in what was left. */
void scope_abandon(Resolver *r, ScopeMark mark);
/* Gives the binding a slot. One with no name is ignored. */
void declare_local(Resolver *r, Binding *binding, MeaningKind kind);
void declare_member(Resolver *r, const Binding *binding, uint32_t index);

void resolve_identifier(Resolver *r, Word *identifier, Use use);
/* For `_ = name`. */
void resolve_discarded(Resolver *r, Word *identifier);

/* ---- resolve_expression.c ---- */

/* `as_place` is whether the expression's address is wanted, which passes down to its operands. */
void resolve_compound(Resolver *r, Node *node, bool as_place);
/* The commonest form, which is spared the general dispatch. */
void resolve_arithmetic(Resolver *r, Binary *node);

static inline void resolve_as(Resolver *r, Node *node, bool as_place) {
    while (node->kind == NODE_MEMBER) node = AS(Member, node)->object;
    if (node->kind == NODE_IDENTIFIER)
        resolve_identifier(r, AS(Word, node), as_place ? USE_PART : USE_VALUE);
    else if (node->kind == NODE_ARITHMETIC)
        resolve_arithmetic(r, AS(Binary, node));
    else if (node->kind >= NODE_DISCARD)
        resolve_compound(r, node, as_place);
}

/* `node` may be NULL. */
void resolve(Resolver *r, Node *node);
/* The same for what is evaluated at compile time, such as a type. */
void resolve_comptime(Resolver *r, Node *node);
void resolve_all(Resolver *r, NodeList nodes);
/* `body` may be NULL. */
void resolve_with_capture(Resolver *r, Binding *capture, Node *body, bool as_place);

/* ---- resolve_statement.c ---- */

void resolve_jump(Resolver *r, Jump *jump);
/* For `return` and `try`. */
void check_function_exit(Resolver *r, const Node *node);
void report_unreachable(Resolver *r, const Node *user, const Node *node);

/* `user` comes after `node`, or takes its value. */
static inline void check_reachable(Resolver *r, const Node *user, const Node *node) {
    if (UNLIKELY(always_diverts(node))) report_unreachable(r, user, node);
}

/* For a capture that may be left out, and so may not be `_`. */
void check_not_discarded(Resolver *r, const Binding *capture, const char *what);
void resolve_variable_parts(Resolver *r, Variable *variable);
void resolve_local(Resolver *r, Variable *variable);
void resolve_assignment(Resolver *r, Binary *assignment);
void resolve_destructure(Resolver *r, Destructure *destructure);
void resolve_defer(Resolver *r, Defer *defer);
void resolve_block(Resolver *r, Block *block, bool as_place);
void resolve_if(Resolver *r, If *node, bool as_place);
void resolve_while(Resolver *r, While *loop, bool as_place);
void resolve_for(Resolver *r, For *loop, bool as_place);
void resolve_switch(Resolver *r, Switch *node, bool as_place);

/* ---- resolve_container.c ---- */

void resolve_container(Resolver *r, Container *container);
void resolve_tuple_type(Resolver *r, Container *tuple);
void resolve_function_type(Resolver *r, FunctionNode *function);
/* Reports each name that an earlier one repeats. Each is a Label, `stride` bytes after the last. */
void check_distinct(Resolver *r, const void *labels, uint32_t count, size_t stride,
                    const char *what);
