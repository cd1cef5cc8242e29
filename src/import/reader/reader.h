/* The reader has LLVM parse and verify the input, and lists it. It has a process of its own, so it
 * frees only what would pile up, and leaves by llvm_stop when memory runs out or it must refuse. */
#pragma once

#include "base/map.h"
#include "import/listing.h"
#include "import/reader/library.h"
#include "libllvm/guard.h"
#include "tenon/tenon.h"

typedef enum BlockState {
    BLOCK_UNSEEN,
    BLOCK_WANTED, /* a listed block leads to it */
    BLOCK_PASSED, /* its turn came before any did */
    BLOCK_LISTED,
} BlockState;

typedef struct BlockFacts {
    LLVMBasicBlockRef block; /* NULL for one that stands for an edge */
    uint8_t state;           /* BlockState */
    bool has_phis, is_handler;
    uint32_t first_phi;
} BlockFacts;

/* What the reader knows of the function that it is listing. */
typedef struct BodyReader {
    LLVMValueRef function;
    uint32_t first_node, location;
    bool is_in_entry, has_loose_lifetimes, has_labels;
    Map nodes;     /* of values; for a block, its number and 1 */
    Map incoming;  /* a block and its predecessor, to the position in its first phi and 1 */
    Map locations; /* of metadata */
    Map frames;    /* by the location of their calls */
    VECTOR(BlockFacts) blocks;
    VECTOR(uint32_t) overdue; /* passed blocks that are now wanted */
    VECTOR(uint32_t) phi_types;
} BodyReader;

typedef struct Reader {
    const ReadRequest *request;
    Heap heap;
    Listing listing;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMTargetDataRef layout;
    LLVMBuilderRef folder; /* it is given only constants */
    bool has_promises, has_lines;

    Map types, symbols, labels, texts, files;
    Map accesses;             /* alias tags, to their classes and 1 */
    Map alias_types, classes; /* to numbers; those with an offset, to classes */
    LLVMValueRef alias_root;
    unsigned alias_kind, weights_kind, range_kind, defined_kind; /* of metadata */
    VECTOR(uint8_t) attribute_names;                             /* an AttributeName by its kind */
    VECTOR(LLVMAttributeRef) attributes;

    LLVMValueRef subject;     /* the global that is being listed, for messages */
    VECTOR(uint32_t) pending; /* the words of the nodes that are being made */
    BodyReader body;
} Reader;

/* Appends a record, and gives its number. */
#define LIST(r, table, ...) \
    (vector_push(&(r)->heap, &(r)->listing.table, __VA_ARGS__), (r)->listing.table.count - 1)

static inline uint32_t recall(const Map *map, const void *key) {
    return (uint32_t)map_get(map, (uintptr_t)key);
}

static inline uint32_t remember(Reader *r, Map *map, const void *key, uint32_t number) {
    map_put(&r->heap, map, (uintptr_t)key, number);
    return number;
}

static inline const ListedType *listed_type(const Reader *r, uint32_t type) {
    return &r->listing.types.items[type];
}

/* ---- module.c ---- */

/* Stops with "... is not supported", and the name of the subject. */
_Noreturn void refuse_construct(Reader *r, const char *format, ...) PRINTF_LIKE(2, 3);
Text list_text(Reader *r, const char *text, size_t length);
/* For a text that LLVM keeps at one address for as long as the module. */
Text list_lasting_text(Reader *r, const char *text, size_t length);

/* ---- type.c ---- */

void list_basic_types(Reader *r);
uint32_t list_type(Reader *r, LLVMTypeRef type);
/* One that values can have. */
uint32_t list_value_type(Reader *r, LLVMTypeRef type);

/* ---- attribute.c ---- */

void learn_attributes(Reader *r);
/* Of a function, or of a call with all its arguments. */
uint32_t list_signature(Reader *r, LLVMValueRef subject, LLVMTypeRef type);
void describe_function(Reader *r, LLVMValueRef function, ListedSymbol *symbol);
bool is_always_inlined(Reader *r, LLVMValueRef function);
bool call_forbids_builtin(Reader *r, LLVMValueRef call);
/* The type that an operand of assembly points to, or zero. */
uint32_t list_pointee(Reader *r, LLVMValueRef call, unsigned argument);

/* ---- symbol.c ---- */

uint32_t list_symbol(Reader *r, LLVMValueRef global);
/* Everything but the functions. */
void list_data(Reader *r);

/* ---- constant.c ---- */

/* A number, or an address with that added. */
typedef struct Sum {
    uint32_t symbol;
    uint64_t number;
} Sum;

/* False for a constant that is no such sum. */
bool evaluate_sum(Reader *r, LLVMValueRef constant, Sum *sum);
/* What entry `index` leads to, if the variable is a table for llvm.load.relative. */
LLVMValueRef relative_entry(LLVMValueRef variable, unsigned index);
void list_initial_value(Reader *r, LLVMValueRef variable, uint32_t symbol);
uint32_t list_constant(Reader *r, LLVMValueRef constant);
/* A block's address is a small number. */
uint32_t label_of(Reader *r, LLVMBasicBlockRef block);
/* The constant that an index is in each lane, if it has one. */
bool constant_index(LLVMValueRef index, int64_t *number);

/* ---- body.c. A node's words are pushed, and then it takes all those since a mark. ---- */

static inline void push_word(Reader *r, uint32_t word) {
    vector_push(&r->heap, &r->pending, word);
}

static inline void push_two_words(Reader *r, uint64_t number) {
    push_word(r, (uint32_t)number);
    push_word(r, (uint32_t)(number >> 32));
}

static inline uint32_t list_value(Reader *r, LLVMValueRef value) {
    uint32_t node = recall(&r->body.nodes, value);
    return node ? node : list_constant(r, value);
}

static inline void push_value(Reader *r, LLVMValueRef value) {
    push_word(r, list_value(r, value));
}

static inline const Node *listed_node(const Reader *r, uint32_t node) {
    return &r->listing.nodes.items[r->body.first_node + node];
}

uint32_t add_node(Reader *r, Node node, uint32_t mark);
uint32_t add_number(Reader *r, uint32_t type, uint64_t number);
void list_body(Reader *r, LLVMValueRef function);

/* ---- instruction.c and call.c. Each gives the node of the result. ---- */

/* Of an instruction that neither ends nor begins a block, or of a constant expression. */
uint32_t list_operation(Reader *r, LLVMValueRef operation, LLVMOpcode opcode);
/* `handler` is a block, or zero. */
uint32_t list_call(Reader *r, LLVMValueRef call, uint32_t handler);

/* ---- metadata.c ---- */

void learn_metadata(Reader *r);
uint32_t list_alias_class(Reader *r, LLVMValueRef access);
void list_range(Reader *r, LLVMValueRef load, uint32_t node);
tn_hint branch_hint(Reader *r, LLVMValueRef branch);

/* ---- location.c ---- */

uint32_t list_location(Reader *r, LLVMMetadataRef location);
uint32_t list_source(Reader *r, LLVMMetadataRef subprogram);
