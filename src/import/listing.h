/* A listing is LLVM's module as flat tables, which is all that passes from the reader's process to
 * the host's. It comes in batches, so that neither holds the whole program.
 *
 * The reader has already settled what needs LLVM: layout, the order of blocks, the edges of phis
 * and the bytes of constants. Every record refers only to earlier ones, and record 0 of a table
 * stands for none. */
#pragma once

#include "base/vector.h"
#include "host/offshoot.h"
#include "target/target.h"
#include "tenon/context.h"
#include "tenon/import.h"

/* A position in `text`, where a zero byte ends it. */
typedef uint32_t Text;

/* ---- Types ---- */

/* From KIND_WIDE on, a value is held as its leaves: the scalars and vectors in it, in order. */
typedef enum ListedKind {
    KIND_VOID,
    KIND_BOOL,
    KIND_INTEGER,
    KIND_FLOAT,
    KIND_POINTER,
    KIND_WIDE, /* an integer of over 128 bits, whose leaves are its limbs, the lowest first */
    KIND_ARRAY,
    KIND_STRUCT,
} ListedKind;

enum { LISTED_VOID, LISTED_BOOL, LISTED_BYTE, LISTED_I16, LISTED_I32, LISTED_LIMB, LISTED_POINTER };
enum { LIMB_BITS = 64, MOST_LEAVES = 1 << 16 };

typedef struct ListedType {
    uint8_t kind;   /* ListedKind; of a vector, that of its lanes */
    bool is_usable; /* for values; any type serves for its size */
    uint8_t depth;
    uint32_t bits, lanes; /* a scalar has no lanes */
    uint32_t element;     /* of an array or a vector */
    uint32_t first_member;
    uint32_t leaf_count;
    uint64_t count; /* of elements or members */
    uint64_t size;
} ListedType;

typedef struct ListedMember {
    uint32_t type, first_leaf;
    uint64_t offset;
} ListedMember;

typedef enum ListedPassing {
    PASSED_PLAIN,
    PASSED_UNSIGNED,
    PASSED_SIGNED,
    PASSED_COPY,   /* byval */
    PASSED_RESULT, /* sret */
} ListedPassing;

typedef struct ListedParameter {
    uint32_t type;
    uint8_t passing;         /* ListedPassing */
    uint8_t promises;        /* tn_param_attribute */
    uint8_t stack_alignment; /* on Arm: one word or two for `alignstack`, or else zero */
    uint32_t alignment;
    uint64_t size; /* with the alignment, of what a copy or a result points to */
} ListedParameter;

/* Its result is `parameters[first]`, and `count` follow. A call's may go past the fixed ones. */
typedef struct ListedSignature {
    uint32_t first, count, fixed_count;
    bool is_variadic;
} ListedSignature;

/* ---- Symbols ---- */

typedef enum ListedRole {
    ROLE_FUNCTION,
    ROLE_VARIABLE,
    ROLE_ALIAS,
    ROLE_INTRINSIC,
    /* The reader deals with these intrinsics, and these tables, by itself. */
    ROLE_IGNORED,
    ROLE_LIFETIME_START,
    ROLE_LIFETIME_END,
    ROLE_IS_CONSTANT,
    ROLE_LOAD_RELATIVE,
    ROLE_RELATIVE_TABLE,
} ListedRole;

typedef struct ListedSymbol {
    Text name, section, group;
    uint8_t role;                /* ListedRole */
    uint8_t linkage, visibility; /* tn_linkage, tn_visibility */
    uint8_t flags, thread_model; /* tn_global_flag, tn_thread_model */
    bool is_defined, is_kept;
    bool is_borrowed;    /* an import whose body is given too, for inlining */
    bool is_builtin;     /* its name may be taken for that of C's library */
    uint16_t attributes; /* tn_func_attribute */
    uint32_t type;       /* a function's signature, a variable's type, an alias's symbol */
    uint32_t alignment;
    uint64_t size;
} ListedSymbol;

typedef enum DefinitionKind {
    DEFINES_FUNCTION,
    DEFINES_VARIABLE,
    DEFINES_CONSTRUCTOR,
    DEFINES_DESTRUCTOR,
    DEFINES_KEPT,
    DEFINES_ASSEMBLY, /* what stands outside any function */
} DefinitionKind;

typedef struct Span {
    uint32_t first, count;
} Span;

typedef struct Definition {
    uint8_t kind; /* DefinitionKind */
    bool has_lifetimes;
    uint32_t symbol, priority;
    Span bytes, relocations; /* of a variable; the rest of it is zeros */
    Span nodes;
    Span phis; /* their types, in `words` */
    uint32_t block_count, personality, location;
    Text features, assembly;
} Definition;

typedef struct ListedRelocation {
    uint64_t offset;
    int64_t addend;
    uint32_t symbol;
} ListedRelocation;

/* ---- Code ---- */

/* What the words of each are. A lower-case name is a node of the same function, which counts from
 * its first. A function's parameters are its nodes from 1. */
typedef enum NodeOp {
    NODE_NOTHING,

    /* But for a thread-local's address, these make no code, and any block may use them. */
    NODE_NUMBER,  /* the BITS of a scalar, 32 at a time and 64 at least, the lowest first */
    NODE_ADDRESS, /* two words of OFFSET, from symbol `extra` or from null */

    NODE_ZERO,
    NODE_AGGREGATE, /* each element or member */

    NODE_BLOCK,  /* block `extra` begins */
    NODE_PHI,    /* reads phi `extra` */
    NODE_MOVE,   /* value; writes phi `extra` */
    NODE_JUMP,   /* to block `extra` */
    NODE_BRANCH, /* condition, BLOCK, BLOCK; `detail` is a tn_hint */
    NODE_SWITCH, /* value, and pairs of number and BLOCK; block `extra` is the default */
    NODE_RETURN, /* perhaps a value */
    NODE_UNREACHABLE,
    NODE_HANDLER, /* for block `extra`: each clause as a tn_clause_kind, a COUNT and the SYMBOLS */
    NODE_LANDING, /* what block `extra` receives */
    NODE_RESUME,  /* exception */

    NODE_INTEGER,       /* x, y; `detail` is a tn_op */
    NODE_FLOAT,         /* likewise */
    NODE_NEGATE,        /* x */
    NODE_COMPARE,       /* x, y; `detail` is a tn_comparison */
    NODE_FLOAT_COMPARE, /* x, y; `detail` has the FloatOutcomes that make it true */
    NODE_SELECT,        /* condition, x, y */
    NODE_FREEZE,        /* x */
    NODE_CONVERT,       /* x; it keeps the meaning, and takes a pointer for a number */
    NODE_BIT_CAST,      /* x */

    NODE_EXTRACT,      /* aggregate; the part begins at its leaf `extra` */
    NODE_INSERT,       /* aggregate, part */
    NODE_EXTRACT_LANE, /* vector, index */
    NODE_INSERT_LANE,  /* vector, lane, index */
    NODE_SHUFFLE,      /* x, y, each LANE */

    NODE_LOCAL,    /* two words of SIZE */
    NODE_ALLOCATE, /* count of type `extra` */
    NODE_LIFETIME, /* local; it begins if `detail` */
    NODE_STEP,     /* pointer, two words of OFFSET, and pairs of index and TYPE */
    NODE_LOAD,     /* pointer; `extra` is the alias class */
    NODE_STORE,    /* value, pointer; likewise */
    NODE_RANGE,    /* value, first, last */
    NODE_UPDATE,   /* pointer, value; `extra` is a tn_atomic_op */
    NODE_EXCHANGE, /* pointer, expected, desired; `extra` is the ordering on failure */
    NODE_FENCE,
    NODE_NEXT_ARGUMENT, /* list */

    NODE_CALL,      /* SIGNATURE, handler's BLOCK, callee, arguments; or of symbol `extra` */
    NODE_INTRINSIC, /* arguments of symbol `extra` */
    NODE_ASSEMBLY,  /* TEXT, CONSTRAINTS, pairs of argument and pointee's TYPE; tn_asm_flags */
    NODE_OP_COUNT,
} NodeOp;

typedef enum NodeFlag {
    NODE_SIGNED = 1, /* with neither of these, the sign makes no difference */
    NODE_UNSIGNED = 2,
    NODE_EXACT = 4, /* it does not wrap, or lose bits */
    NODE_VOLATILE = 8,
    NODE_ATOMIC = 16, /* `detail` is a tn_ordering */
    NODE_TAIL = 32,
    NODE_IN_PLACE = 64, /* nothing else uses the aggregate */
    NODE_BUILTIN = 128,
} NodeFlag;

/* The bits of LLVM's predicates. */
typedef enum FloatOutcome { IF_EQUAL = 1, IF_GREATER = 2, IF_LESS = 4, IF_NAN = 8 } FloatOutcome;

typedef struct Node {
    uint8_t op, flags, detail, alignment_log2;
    uint32_t type, extra, location;
    Span words;
} Node;

typedef struct ListedLocation {
    uint32_t file, line, column;
    uint32_t frame; /* zero unless it is in an inlined call */
} ListedLocation;

typedef struct ListedFrame {
    uint32_t call, source; /* locations */
    uint32_t depth;
    Text name;
} ListedFrame;

/* ---- The tables ---- */

#define LASTING_TABLES(X)          \
    X(char, text)                  \
    X(ListedType, types)           \
    X(ListedMember, members)       \
    X(ListedParameter, parameters) \
    X(ListedSignature, signatures) \
    X(ListedSymbol, symbols)       \
    X(uint32_t, class_parents)     \
    X(Text, files)

/* Each batch starts these afresh. */
#define BATCH_TABLES(X)              \
    X(Definition, definitions)       \
    X(char, bytes)                   \
    X(ListedRelocation, relocations) \
    X(Node, nodes)                   \
    X(uint32_t, words)               \
    X(ListedLocation, locations)     \
    X(ListedFrame, frames)

typedef struct TableCounts {
#define COUNT(Item, name) uint32_t name;
    LASTING_TABLES(COUNT) BATCH_TABLES(COUNT)
#undef COUNT
} TableCounts;

typedef struct Listing {
#define TABLE(Item, name) VECTOR(Item)(name);
    LASTING_TABLES(TABLE)
    BATCH_TABLES(TABLE)
#undef TABLE
    TableCounts known; /* to both sides, before this batch */
} Listing;

typedef struct BatchHeader {
    TableCounts counts;
    bool is_last;
    tn_error_code error; /* if there is one, no tables follow */
    char message[1024];
} BatchHeader;

static inline const char *listed_text(const Listing *listing, Text text) {
    return listing->text.items + text;
}

static inline bool has_leaves(const ListedType *type) {
    return type->kind >= KIND_WIDE;
}

static inline uint64_t two_words(const uint32_t *words) {
    return words[0] | (uint64_t)words[1] << 32;
}

/* Sends what is new, and starts the next batch. */
void listing_send(Listing *listing, bool is_last);
/* False if the reader has died. The heap does not return from a failure. */
bool listing_receive(Listing *listing, Heap *heap, Offshoot *reader, BatchHeader *header);
void listing_free(Listing *listing, Heap *heap);

/* ---- The reader ---- */

typedef struct ReadRequest {
    const char *bytes;
    size_t size;
    tn_import_options options;
    const Target *target; /* with none, the listing has only the triple, as text 1 */
} ReadRequest;

/* The work of the offshoot, for a ReadRequest. */
void read_module(void *request);
