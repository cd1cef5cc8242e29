/* The state of semantic analysis: one lazy pass that evaluates what it can, and builds the rest. */
#pragma once

#include "lang/lang.h"
#include "lang/type/type.h"
#include "lang/value/memory.h"
#include "lang/value/number.h"
#include "tenon/tenon.h"

enum {
    DEFAULT_BRANCH_QUOTA = 1000000, /* for each declaration or function body */
    LIMIT_BRANCH_QUOTA = 10000000,
    LIMIT_STEPS = 30000000,      /* statements and branches of a task, with those that wait on it */
    LIMIT_CALL_DEPTH = 10000,    /* of compile-time and inline calls */
    LIMIT_INSTANCE_DEPTH = 1000, /* of generic functions that instantiate one another */
    LIMIT_INSTANCES = 250000,    /* of generic functions, and as many of containers */
    LIMIT_STATEMENTS = 5000000,  /* built in all, with each copy that inlining and `defer` make */
    LIMIT_CONSTANT_ITEMS = 1 << 26, /* in one array that is spelled out at compile time */
};

/* A member of a container that has a name. */
struct Declaration {
    const Node *node;
    Namespace *space;
    uint8_t progress;      /* of its value */
    uint8_t type_progress; /* of `location`, which can be known sooner */
    bool shares_global;    /* with another declaration, which may give it another type */
    Value location;        /* a reference to it; for a function, the function */
    Cell *cell;            /* holds a constant's value, or a variable's first */
    tn_global global;      /* of a variable; read it with declaration_global */
};

/* One evaluation of a container's text. */
struct Namespace {
    const Container *node;
    Namespace *parent; /* NULL for a file */
    Type *type;
    const Function *maker;     /* the call or function in whose body it was evaluated, if any */
    const Value *captures;     /* a run-time local is a VALUE_RUNTIME with only its type */
    Declaration *declarations; /* one for each of the node's members */
};

/* A declared function, or one instance or compile-time call of it. */
struct Function {
    const FunctionNode *node;
    Namespace *space;
    Type *type;             /* an instance's has only its run-time parameters */
    Function *generic;      /* what an instance was made from */
    const Value *arguments; /* of an instance; a run-time one is a VALUE_RUNTIME with its type */
    Value result;           /* of a compile-time call, once it is finished */
    tn_func handle;         /* read it with function_handle */
    uint8_t progress;       /* of its body */
    bool is_required;       /* its body is to be built */
    bool is_transient;      /* it stands for a call in progress, and goes with it */
    bool is_c_main;         /* its text is being built as the C `main` */
    uint32_t alignment, instance_depth;
    const Function *referrer; /* where it was first needed */
    Position referred_at;
};

/* The locals of one evaluation of a function's body, or of a container's member. */
typedef struct Frame {
    Value *slots;
    Namespace *space;
    const Function *function;
    Type *result;         /* what `return` takes */
    struct Scope *body;   /* what `return` leaves */
    struct Frame *caller; /* of an inline or compile-time call */
    Position called_at;
    uint32_t deferred_copies; /* how many deferred statements it has built */
} Frame;

/* Where analysis stands. Whatever is worked out at first need starts from a fresh one. */
typedef struct State {
    Frame *frame;
    struct Scope *scope;
    struct Deferred *deferred; /* the latest in this frame */
    tn_builder *builder;
    Function *function;     /* the one being built */
    jmp_buf *diverged;      /* where an operand that never returns unwinds to */
    uint32_t runtime_depth; /* the run-time branches and loops around this point */
    uint32_t open_scopes;   /* of the builder's, for a debugger */
    bool comptime, safety, fast_math;
    bool types_only; /* within @TypeOf: what is built is thrown away */
} State;

typedef enum TaskKind {
    TASK_DECLARATION,
    TASK_FIELD_TYPE,
    TASK_FIELD_ALIGNMENT,
    TASK_FIELD_VALUE,
    TASK_TAG,
    TASK_LAYOUT,
    TASK_BODY,
    TASK_COMPTIME_BLOCK,
} TaskKind;

/* What one task has spent at compile time, and how many branches it may. */
typedef struct Budget {
    uint32_t steps, branches, quota;
} Budget;

/* Something being worked out at first need. A cycle is a chain of these. */
typedef struct Task {
    struct Task *outer;
    TaskKind kind;
    const void *subject;
    Namespace *space;
    Name name;
    Position needed_at;
    State interrupted;
    Budget interrupted_budget;
    ArenaMark scratch;
    Frame frame;
} Task;

/* The types that are always at hand. */
typedef struct CommonTypes {
    Type *type, *void_type, *bool_type, *noreturn, *comptime_int, *comptime_float;
    Type *undefined, *null, *enum_literal, *anyerror, *anyopaque;
    Type *u8, *usize, *isize;
    Type *discarded; /* the result type of what is assigned to `_`; no value has it */
    Type *string;    /* []const u8 */
} CommonTypes;

typedef struct Export {
    Value pointer;
    Name name;
    Position at;
    tn_linkage linkage;
    tn_visibility visibility;
    Name section; /* may be zero */
} Export;

typedef struct Placement {
    tn_symbol symbol;
    Name section;
} Placement;

/* What an @extern asks of a symbol. */
typedef struct Import {
    tn_symbol symbol;
    Name name;
    bool is_weak;
    tn_visibility visibility;
} Import;

/* A variable that is not yet defined, since `main` may be able to write its first value. */
typedef struct SparseGlobal {
    tn_global global;
    Value value;
    tn_const image;
} SparseGlobal;

/* A variable, a constant or a function that a table may list; it has one of the last two. */
typedef struct Listed {
    tn_symbol symbol;
    Position at;
    Declaration *declaration;
    Function *function;
} Listed;

/* What table.c keeps. */
typedef struct TableWork {
    VECTOR(Listed) listed;
    VECTOR(Type *) types;
    Map reached;
    uint32_t types_done;
    bool may_point_to_code;
} TableWork;

/* Unused bytes that follow a result of `++`. */
typedef struct Room {
    uintptr_t start, limit;
} Room;

/* Things of one kind, found by their contents. */
typedef struct Pool {
    Index index;
    VECTOR(void *) items;
} Pool;

struct Sema {
    Syntax syntax;
    ProgramOptions options;
    tn_context *cx;
    tn_module *module;

    Position at; /* of the expression being analysed, for errors and panics */
    State now;
    Task *task;
    Arena scratch; /* rewound when the call, task or statement that allocated from it ends */
    Budget budget;
    uint64_t wasted_steps; /* in attempts that failed */
    uint32_t call_depth, body_depth, built_statements, namespace_count;
    /* Compile-time variables are numbered, to count the changes to those that code which defer.c
     * shares, or a loop that endless.c watches, may have read. */
    uint64_t variable_count, watched_variables, variable_changes;

    struct Edge *spare_edges;
    tn_builder *scratch_builder; /* takes what is built within @TypeOf */
    tn_func scratch_function;
    struct Generics *dyn;

    CommonTypes types;
    Value primitives[LAST_PRIMITIVE + 1];
    Type *narrow_integers[2][129];
    Pool structural_types, namespaces, instances, calls, cells;
    VECTOR(Name) position_names;      /* those of tuples' fields */
    VECTOR(Record *) indexed_records; /* those whose maps hold memory */
    VECTOR(Name) error_names;         /* by code, less one */
    Map error_codes;                  /* by Name */
    Map files;                        /* by the Name of a full path */
    Map exported_names;               /* where each was exported, by Name */
    Map floats;                       /* the value of each literal, by the Name of its text */
    Map strings;                      /* by Name */
    Map constants;                    /* the cell of each aggregate, by the address of its items */
    Map lowered_cells;                /* the root of each unnamed constant, by its hash */
    Map mentions;                     /* the `dyn` parameters in each type, by its address */
    Map searches;                     /* the function that finds a member, by its type's address */
    Map spare_room; /* where the room after a result of `++` ends, by where the result does */
    Map lowered_constants; /* the library's form of each large aggregate, as `constants` is keyed */
    Map builtins;          /* the row of each that has been used, by Name */
    Map library_errors;    /* those that were reported, by a hash of what they say */
    Map generated;         /* what the builtins make once for a type */

    Room latest_room;
    tn_global error_table; /* every error's name, once run-time code needs one */

    Type *root;
    VECTOR(Function *) pending_bodies;
    VECTOR(Namespace *) pending_namespaces; /* whose exports and comptime blocks are still to run */
    VECTOR(Declaration *) pending_values;   /* whose type was needed before their value */
    VECTOR(Declaration *) pending_globals;
    VECTOR(Declaration *) shown_constants; /* for a debugger */
    VECTOR(Export) exports;
    VECTOR(Placement) placements;
    VECTOR(Import) imports;
    VECTOR(SparseGlobal) sparse_globals;
    Function *start; /* the library's C `main`, which is exported last */
    bool has_sections;
    VECTOR(Function *) tests;
    TableWork table;
    double parse_seconds;
    uint32_t checked_body_count; /* of those that were skipped */
    bool needs_second_try;
};

#define NEW(s, Struct) ARENA_NEW(&(s)->syntax.arena, Struct)
#define NEW_ARRAY(s, Struct, count) ARENA_ARRAY(&(s)->syntax.arena, Struct, count)
/* Uninitialised, and short-lived. */
#define SCRATCH_ARRAY(s, Struct, count) \
    ((Struct *)arena_allocate(&(s)->scratch, (size_t)(count) * sizeof(Struct)))

static inline const char *text_of(const Sema *s, Name name) {
    return name_text(&s->syntax, name);
}

static inline Name name_of(Sema *s, const char *text) {
    return intern(&s->syntax.names, text, strlen(text));
}

static inline Value value_void(const Sema *s) {
    return value_integer(s->types.void_type, 0);
}

static inline Value value_bool(const Sema *s, bool truth) {
    return value_integer(s->types.bool_type, truth);
}

static inline Value value_type(const Sema *s, Type *type) {
    return (Value){.type = s->types.type, .kind = VALUE_TYPE, .as_type = type};
}

static inline Value value_never(const Sema *s) {
    return (Value){.type = s->types.noreturn, .kind = VALUE_NEVER};
}

static inline Value value_runtime(Type *type, tn_value runtime) {
    if (type->kind == TYPE_VOID || (type->kind == TYPE_INT && type->bits == 0))
        return value_integer(type, 0);
    return (Value){.type = type, .kind = VALUE_RUNTIME, .runtime = runtime};
}

/* Stands for a run-time value where only its type may be used. */
static inline Value value_stub(Type *type) {
    return (Value){.type = type, .kind = VALUE_RUNTIME};
}

/* The cell that a location lies in, if its contents are known now; otherwise NULL. */
static inline Cell *location_cell(Value value) {
    return value.kind == VALUE_REFERENCE ? pointer_cell(value.pointer) : NULL;
}

/* Those of the variable or function that a pointer's root is, if it is either. */
static inline uint16_t root_modifiers(const Pointer *root) {
    if (root->kind == POINTER_TO_GLOBAL) return root->global->node->detail;
    return root->kind == POINTER_TO_FUNCTION ? root->function->node->node.detail : 0;
}

static inline Value value_place(Type *type, tn_place place, Access access) {
    return (Value){.type = type, .kind = VALUE_PLACE, .access = access, .place = place};
}

static inline Value value_reference(Type *type, const Pointer *pointer, Access access) {
    return (Value){.type = type, .kind = VALUE_REFERENCE, .access = access, .pointer = pointer};
}

/* Whether it is a float, or a vector of floats, that the target has no instructions for. */
static inline bool is_soft_float(const Sema *s, Type *type) {
    const Type *scalar = type_scalar(type);
    return scalar->kind == TYPE_FLOAT && scalar->bits != 32 && scalar->bits != 64 &&
           scalar->bits != s->primitives[NAME_C_LONGDOUBLE].as_type->bits;
}

/* ---- recovery.c ---- */

/* Runs work that the rest of the program does not wait on, and is false if it failed. Whatever it
 * left unfinished fails anything that needs it later, with no further error. */
bool attempt(Sema *s, void (*work)(Sema *s, void *subject), void *subject);

/* The same for work that the program can do without: its errors are not reported. */
bool attempt_quietly(Sema *s, void (*work)(Sema *s, void *subject), void *subject);

/* ---- table.c: what a library's table says for reloading. Without one, these do nothing. ---- */

void table_list(Sema *s, Listed listed);
void table_reach(Sema *s, Type *type);
/* Describes one more of the types that were reached, or is false if there is none. */
bool table_describe_next(Sema *s);
/* Names what was listed, once analysis is over. */
void table_finish(Sema *s);

/* ---- failure.c: an error ends the innermost attempt ---- */

/* An error at `s->at`, with notes that say how analysis came to be there. */
_Noreturn void fail(Sema *s, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void fail_at(Sema *s, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
/* For a limit of the whole program, which ends every attempt. */
_Noreturn void fail_for_good(Sema *s, Position at, const char *format, ...) PRINTF_LIKE(3, 4);
/* "<what> is unsupported" */
_Noreturn void fail_unsupported(Sema *s, const char *what);
_Noreturn void fail_expected(Sema *s, const char *expected, Type *found);
/* `text` names the two types, in this order. `reason` is a note, or NULL. */
_Noreturn void fail_mismatch(Sema *s, const char *text, Type *first, Type *second,
                             const char *reason);
/* Ends an error that the caller began with report_error and report_note. */
_Noreturn void fail_reported(Sema *s);
/* `subject` is that of a task in progress, or of one that failed. */
_Noreturn void fail_cycle(Sema *s, const void *subject);
/* Fails with the library's error, if it has one. */
void check_library(Sema *s);

/* ---- task.c ---- */

/* Until task_end, analysis is at compile time, in a fresh frame of `slot_count` slots. The caller
 * has set the task's kind, subject, space and name. */
void task_begin(Sema *s, Task *task, uint32_t slot_count);
void task_end(Sema *s, Task *task);
/* Counts a loop's turn or a call against the quota. */
void count_branch(Sema *s);
_Noreturn void fail_for_statements(Sema *s, const Node *statement);

static inline void count_statement(Sema *s, const Node *statement) {
    if (UNLIKELY(s->now.comptime ? ++s->budget.steps > LIMIT_STEPS
                                 : ++s->built_statements > LIMIT_STATEMENTS))
        fail_for_statements(s, statement);
}

/* ---- pool.c ---- */

/* The item with this hash that `matches(key, item)`, or NULL. */
void *pool_find(const Pool *pool, uint64_t hash, bool (*matches)(const void *key, const void *item),
                const void *key);
void pool_add(Sema *s, Pool *pool, uint64_t hash, void *item);
void pool_release(Heap *heap, Pool *pool);

/* ---- emit.c: from values to the builder ---- */

/* The builder with the current location set, whether or not locations are otherwise wanted. */
tn_builder *located_builder(Sema *s);

static inline bool is_building_plainly(const Sema *s) {
    return !s->now.comptime && !s->options.debug_information && s->now.builder;
}

/* The builder, at the current location if that is to be kept. At compile time, needing it is an
 * error. */
static inline tn_builder *builder(Sema *s) {
    return is_building_plainly(s) ? s->now.builder : located_builder(s);
}

/* The same for an operation that may panic, which needs its location in any case. */
static inline tn_builder *builder_for(Sema *s, tn_mode mode) {
    return mode == TN_CHECKED ? located_builder(s) : builder(s);
}

/* Fails if the type exists only at compile time. */
void require_runtime_type(Sema *s, Type *type);
tn_value emit_known(Sema *s, Value constant);

/* A constant or a run-time value, as the builder takes it. */
static inline tn_value emit(Sema *s, Value value) {
    return value.kind == VALUE_RUNTIME ? value.runtime : emit_known(s, value);
}

/* The same for a field, which in a packed type has its packed_form; and the way back. */
tn_value emit_part(Sema *s, Value value, bool is_packed);
Value emit_unpacked(Sema *s, Type *type, tn_value part);
/* A struct, array or vector, and a union, put together at run time. */
tn_value emit_aggregate(Sema *s, Type *type, const Value *items, uint64_t count);
tn_value emit_union(Sema *s, Type *type, uint32_t index, Value payload);
/* The same for a constant that the library cannot hold as one. */
tn_value emit_by_parts(Sema *s, Value constant);
/* A place or a reference, as the builder takes it. */
tn_place emit_place(Sema *s, Value location);
/* A new stack slot. */
Value emit_temporary(Sema *s, Type *type);
/* The bits of `runtime` as a `type`, at no cost when it has that type's lowering already. */
Value emit_bit_cast(Sema *s, Type *type, tn_value runtime);
/* Panics unless `condition` holds. The caller has tested `s->now.safety`. */
void emit_check(Sema *s, tn_value condition, const char *cause);
/* Ends the path with a panic, or without safety with a promise that it is never taken. */
Value emit_fault(Sema *s, const char *cause);
/* The string "file:line:column". */
Value position_text(Sema *s, Position at);
/* Calls the function `name` of the standard library's `file` with `argument` and the location. */
Value emit_report(Sema *s, const char *file, const char *name, Value argument);
tn_location location_of(Sema *s, Position at);
/* Without debug information a type's location is read only for an error, so it goes to the library
 * as it is: no file, and the position for a line. */
tn_location layout_location(Sema *s, Position at);
/* The current position or, within inline functions of the standard library, that of their call. */
Position user_position(Sema *s);

static inline tn_mode checking_mode(const Sema *s) {
    return s->now.safety ? TN_CHECKED : TN_UNCHECKED;
}
