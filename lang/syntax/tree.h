/* The syntax tree. Each kind of node has a struct that begins with a Node, and all lie in one
 * arena. Resolution then ties every name and jump to what it means, so analysis looks nothing up.
 */
#pragma once

#include "lang/syntax/syntax.h"

typedef enum NodeKind {
    NODE_INTEGER, /* IntegerNode */
    /* Word */
    NODE_BIG_INTEGER, /* `name` is its digits, and `index` their base */
    NODE_FLOAT,       /* `name` is its text, as C writes it */
    NODE_STRING,
    NODE_ENUM_LITERAL,
    NODE_ERROR_VALUE,
    NODE_PRIMITIVE,
    NODE_INTEGER_TYPE, /* `index` is its width, and `detail` whether it is signed */
    NODE_UNREACHABLE,
    NODE_DISCARD,
    NODE_IDENTIFIER, /* resolution makes it one of the next three */
    NODE_LOCAL,      /* slot `index` of the frame */
    NODE_CAPTURED,   /* capture `index` of the container `detail` levels out */
    NODE_DECLARED,   /* member `index` of the container `detail` levels out */
    /* Unary */
    NODE_NOT,
    NODE_COMPLEMENT,
    NODE_NEGATE, /* `detail` is OPERATOR_SUB or OPERATOR_SUB_WRAP */
    NODE_ADDRESS,
    NODE_DEREFERENCE,
    NODE_UNWRAP,
    NODE_TRY,
    NODE_COMPTIME,
    NODE_RETURN,
    NODE_OPTIONAL_TYPE,
    /* Binary; for the first three `detail` is an Operator */
    NODE_ARITHMETIC,
    NODE_COMPARISON,
    NODE_UPDATE, /* such as += */
    NODE_ASSIGN,
    NODE_AND,
    NODE_OR,
    NODE_CONCATENATE,
    NODE_REPEAT,
    NODE_MERGE_ERRORS,
    NODE_ERROR_UNION_TYPE,
    NODE_INDEX,
    NODE_RANGE, /* only in `for` and `switch` */
    /* Each with the struct of its name, or the one noted */
    NODE_ORELSE, /* Fallback */
    NODE_CATCH,  /* Fallback */
    NODE_MEMBER,
    NODE_SLICE,
    NODE_CALL,
    NODE_BUILTIN,
    NODE_UNSUPPORTED,    /* BuiltinCall, whose `name` says what it is */
    NODE_LIST_LITERAL,   /* Literal */
    NODE_RECORD_LITERAL, /* Literal */
    NODE_POINTER_TYPE,
    NODE_ARRAY_TYPE,
    NODE_ERROR_SET,
    NODE_CONTAINER,
    NODE_TUPLE_TYPE, /* Container */
    NODE_FUNCTION,   /* a declaration, or without a name a function type */
    NODE_TEST,       /* FunctionNode */
    NODE_BLOCK,
    NODE_IF,
    NODE_WHILE,
    NODE_FOR,
    NODE_SWITCH,
    NODE_BREAK,    /* Jump */
    NODE_CONTINUE, /* Jump */
    NODE_VARIABLE,
    NODE_DESTRUCTURE,
    NODE_DEFER,
    NODE_ERRDEFER, /* Defer */
    NODE_SKIPPED_BODY,
} NodeKind;

/* The operators, and after them the builtins that behave as operators do. */
typedef enum Operator {
    OPERATOR_ADD,
    OPERATOR_ADD_WRAP,
    OPERATOR_ADD_SATURATE,
    OPERATOR_SUB,
    OPERATOR_SUB_WRAP,
    OPERATOR_SUB_SATURATE,
    OPERATOR_MUL,
    OPERATOR_MUL_WRAP,
    OPERATOR_MUL_SATURATE,
    OPERATOR_DIV,
    OPERATOR_REMAINDER,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_DIV_TRUNC,
    OPERATOR_DIV_FLOOR,
    OPERATOR_DIV_EXACT,
    OPERATOR_REM,
    OPERATOR_MOD,
    OPERATOR_MIN,
    OPERATOR_MAX,
    OPERATOR_SHL, /* the shifts stand together */
    OPERATOR_SHL_SATURATE,
    OPERATOR_SHL_EXACT,
    OPERATOR_SHR,
    OPERATOR_SHR_EXACT,
    OPERATOR_EQ, /* the comparisons stand in the order of tn_comparison */
    OPERATOR_NE,
    OPERATOR_LT,
    OPERATOR_LE,
    OPERATOR_GT,
    OPERATOR_GE,
} Operator;

typedef enum PointerSize { POINTER_ONE, POINTER_MANY, POINTER_SLICE, POINTER_C } PointerSize;
typedef enum Layout { LAYOUT_AUTO, LAYOUT_EXTERN, LAYOUT_PACKED } Layout;

typedef enum NodeFlag {
    NODE_IS_GROUPED = 1, /* it stood in parentheses */
    NODE_IS_CONST = 2,
    NODE_IS_VOLATILE = 4,
    NODE_ALLOWS_ZERO = 8,
    NODE_IS_INLINE = 16,
    NODE_IS_COMPTIME = 32,
    NODE_IS_CONTINUED = 64, /* some `continue` goes to it */
    NODE_IS_BROKEN =
        128, /* a member that resolution found fault with, which must not be analysed */
} NodeFlag;

/* The `detail` of a block, a branch, a loop or a switch whose result's address is wanted. */
enum { NODE_AS_PLACE = 1 };

typedef struct Node {
    uint8_t kind, flags;
    uint16_t detail;
    Position at;
} Node;

/* Views a node as the struct of its kind. */
#define AS(Struct, node) ((Struct *)(node))

typedef struct NodeList {
    Node **items;
    uint32_t count;
} NodeList;

/* The most that is asked of a name. */
typedef enum Use {
    USE_VALUE,
    USE_ASSIGNED, /* as a whole */
    USE_PART,     /* the address of something within it, or behind it, may be taken */
    USE_ADDRESS,  /* its own is */
} Use;

/* What a prototype does with one of its own parameters. */
typedef enum Mention { MENTION_NONE, MENTION_USE, MENTION_DISCARD } Mention;

/* A name that a declaration, a parameter or a capture brings in. */
typedef struct Binding {
    Name name; /* zero when there is none, and NAME_DISCARD for `_` */
    Position at;
    uint32_t slot;
    uint8_t use;
    uint8_t mention; /* of a parameter, if its function's body was skipped */
    bool by_pointer, is_quoted;
} Binding;

typedef struct IntegerNode {
    Node node;
    uint64_t value;
} IntegerNode;

typedef struct Word {
    Node node;
    Name name;
    uint32_t index;
} Word;

typedef struct Unary {
    Node node;
    Node *operand; /* a `return` may lack it */
} Unary;

typedef struct Binary {
    Node node;
    Node *left, *right; /* a range may lack `right` */
} Binary;

typedef struct Fallback {
    Node node;
    Node *left, *right;
    Binding error;
} Fallback;

typedef struct Member {
    Node node;
    Node *object;
    Name name;
} Member;

typedef struct SliceNode {
    Node node;
    Node *object, *start, *end, *sentinel;
} SliceNode;

typedef struct Call {
    Node node;
    Node *callee;
    NodeList arguments;
} Call;

typedef struct BuiltinCall {
    Node node;
    Name name; /* without its @ */
    NodeList arguments;
} BuiltinCall;

typedef struct Label {
    Name name;
    Position at;
} Label;

/* `T{...}` or `.{...}`. One with no items is a list. */
typedef struct Literal {
    Node node;
    Node *type;
    NodeList items;
    Label *names; /* of a record's items */
} Literal;

/* `detail` is a PointerSize. */
typedef struct PointerTypeNode {
    Node node;
    Node *child, *sentinel, *alignment, *bit_offset, *host_size, *address_space;
} PointerTypeNode;

typedef struct ArrayTypeNode {
    Node node;
    Node *child, *length, *sentinel;
} ArrayTypeNode;

typedef struct ErrorSetNode {
    Node node;
    Label *names;
    uint32_t count;
} ErrorSetNode;

typedef struct Block {
    Node node;
    NodeList statements;
    Name label;
    Position end;
} Block;

typedef struct If {
    Node node;
    Node *condition, *then, *otherwise;
    Binding payload, error;
} If;

typedef struct While {
    Node node;
    Node *condition, *step, *body, *otherwise;
    Binding payload, error;
    Name label;
    bool is_closed; /* no jump leaves it, and nothing in it can change its condition */
} While;

typedef struct For {
    Node node;
    NodeList inputs;
    Binding *captures; /* one for each input */
    Node *body, *otherwise;
    Name label;
    bool is_closed; /* no jump leaves it */
} For;

typedef struct Prong {
    NodeList items; /* may hold ranges; `_` is not among them */
    Node *body;
    Binding payload, tag;
    Position at;
    bool is_inline, is_else, takes_unnamed;
} Prong;

typedef struct Switch {
    Node node;
    Node *operand;
    Prong *prongs;
    uint32_t count;
    Name label;
    bool captures_by_pointer;
    const void *checked_for; /* the operand type for which analysis last checked the items */
} Switch;

typedef struct Jump {
    Node node;
    Node *operand;
    const Node *target;
    Label label;
} Jump;

typedef struct Defer {
    Node node;
    Node *body;
    Binding error;
} Defer;

/* In the `detail` of a variable or a function. */
typedef enum Modifier {
    MODIFIER_PUB = 1,
    MODIFIER_EXTERN = 2,
    MODIFIER_EXPORT = 4,
    MODIFIER_THREADLOCAL = 8,
    MODIFIER_INLINE = 16,
    MODIFIER_NOINLINE = 32,
    MODIFIER_VARIADIC = 64,
    MODIFIER_INFERS_ERRORS = 128,
    MODIFIER_DEPENDENT_RESULT = 256, /* its result type mentions a parameter */
    MODIFIER_WEAK = 512,             /* never written: @extern gives it */
} Modifier;

typedef struct Variable {
    Node node;
    Binding binding;
    Node *type, *alignment, *address_space, *section, *value;
} Variable;

typedef struct Destructure {
    Node node;
    NodeList targets; /* variables without values, and places */
    Node *value;
} Destructure;

typedef struct ParameterNode {
    Binding binding;
    Node *type; /* NULL for anytype */
    Position at;
    bool is_comptime, is_noalias, is_dyn;
    bool is_dependent; /* its type mentions an earlier parameter */
} ParameterNode;

/* A function with a body has a frame of its own, which its prototype uses too. */
typedef struct FunctionNode {
    Node node;
    Binding binding;
    ParameterNode *parameters;
    uint32_t parameter_count, slot_count;
    Node *result, *alignment, *address_space, *section, *convention, *body;
} FunctionNode;

/* Stands for a function's body until that is read. Its own position is the opening brace's. */
typedef struct SkippedBody {
    Node node;
    FunctionNode *function;
    const struct Container *home;
    Position end;
    uint32_t depth;           /* of the parser's nesting */
    uint32_t prototype_slots; /* those that come before the body's own */
    bool is_unchecked;        /* it is the user's, and has not been read even once */
    bool holds_container;     /* known once it has been parsed */
} SkippedBody;

typedef struct FieldNode {
    Name name; /* zero in a tuple */
    Position at;
    Node *type, *alignment, *bit_width, *value;
    bool is_comptime;
    bool is_unnamed; /* `_` */
} FieldNode;

typedef struct Container {
    Node node;
    Name keyword; /* NAME_STRUCT, NAME_UNION, NAME_ENUM or NAME_OPAQUE */
    Name name;    /* of the variable that it initialises, if any */
    Layout layout;
    bool is_returned;       /* it is the operand of a `return`, and so named after the call */
    bool infers_tag;        /* union(enum) */
    bool is_non_exhaustive; /* its `_` is not among the fields */
    bool is_indexed;        /* by find_member */
    Node *argument;         /* the tag or backing type */
    FieldNode *fields;
    NodeList members;   /* variables, functions, tests and comptime blocks */
    uint32_t *captures; /* the slots that it names of the frame around it */
    /* The one that declares it, if bodies may be skipped in both. */
    const struct Container *outer;
    struct Namespace *first_space; /* if it captures nothing, which spares most a search */
    uint32_t field_count, capture_count;
    uint32_t slot_count; /* enough for any one of its fields or variables */
} Container;

/* Whether its value is that of one of several paths. */
static inline bool is_control_flow(const Node *node) {
    return node->kind == NODE_ORELSE || node->kind == NODE_CATCH ||
           (node->kind >= NODE_BLOCK && node->kind <= NODE_SWITCH);
}

/* `.{ a, b }`, which takes its type from where it stands. */
static inline bool is_untyped_list(const Node *node) {
    return node->kind == NODE_LIST_LITERAL && !AS(const Literal, node)->type;
}

/* `.name(...)`, which finds its function in the result type. */
static inline bool is_literal_call(const Node *node) {
    return node->kind == NODE_CALL && AS(const Call, node)->callee->kind == NODE_ENUM_LITERAL;
}

static inline bool is_builtin(const Node *node, Name name) {
    return node->kind == NODE_BUILTIN && AS(const BuiltinCall, node)->name == name;
}

/* Whether its form alone shows that control never comes out of it. */
static inline bool always_diverts(const Node *node) {
    switch (node->kind) {
    case NODE_RETURN:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_UNREACHABLE: return true;
    case NODE_BUILTIN:
        return is_builtin(node, NAME_PANIC) || is_builtin(node, NAME_TRAP) ||
               is_builtin(node, NAME_COMPILE_ERROR);
    default: return false;
    }
}

static inline bool is_literal_zero(const Node *node) {
    return node->kind == NODE_INTEGER && AS(const IntegerNode, node)->value == 0;
}

/* The name that a container's member declares, or zero. */
static inline Name member_name(const Node *member) {
    if (member->kind == NODE_VARIABLE) return AS(const Variable, member)->binding.name;
    return member->kind == NODE_FUNCTION ? AS(const FunctionNode, member)->binding.name : NO_NAME;
}

/* Where its text begins. A node's own position is that of its operator. */
Position node_start(const Node *node);

/* One more than the index of the member with that name, or zero. */
uint32_t find_member(Syntax *syntax, const Container *container, Name name);

Container *parse_file(Syntax *syntax, const Source *source);
Node *parse_skipped_body(Syntax *syntax, SkippedBody *skipped, Arena *arena);
/* A source that is one expression. */
Node *parse_lone_expression(Syntax *syntax, const Source *source);

/* Ties names and jumps to their meanings, and gives up if there is any error that shows without
 * types: a name that is unknown, unused or shadowed, a jump with no target, unreachable code. */
void resolve_file(Syntax *syntax, Container *file);
/* The same for the body that has taken the place of `skipped`. */
void resolve_skipped_body(Syntax *syntax, const SkippedBody *skipped);
/* The same for an expression that stands as if in `file`, whose slot count may grow. */
void resolve_lone_expression(Syntax *syntax, Container *file, Node *expression);
