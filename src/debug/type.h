/* How a type looks to a debugger: a graph in DWARF's terms, which a back end has only to encode.
 *
 * No callback runs here, so a pointee that the program never laid out is an incomplete type. Every
 * cycle in the graph passes through a struct, a union or variants. */
#pragma once

#include "types/alias.h"

typedef enum DebugKind {
    DEBUG_NUMBER,
    DEBUG_ENUM,
    DEBUG_POINTER,
    DEBUG_CONST,
    DEBUG_VOLATILE,
    DEBUG_TYPEDEF,
    DEBUG_ARRAY,
    DEBUG_VECTOR,
    DEBUG_FUNCTION,
    DEBUG_STRUCT,
    DEBUG_UNION,
    DEBUG_VARIANTS,   /* a struct that shows its discriminant, and the member which that selects */
    DEBUG_INCOMPLETE, /* a struct of which only the name is known */
} DebugKind;

/* The numbers are those of DW_ATE. */
typedef enum DebugEncoding {
    DEBUG_BOOLEAN = 2,
    DEBUG_COMPLEX = 3,
    DEBUG_FLOAT = 4,
    DEBUG_SIGNED = 5,
    DEBUG_UNSIGNED = 7,
} DebugEncoding;

typedef struct DebugType DebugType;

/* A field, a variant, an enumerator or a parameter. */
typedef struct DebugMember {
    const char *name;
    DebugType *type;
    uint64_t offset;     /* in bytes */
    uint32_t bit_offset; /* from there, in memory's order */
    uint16_t bit_width;  /* zero unless it is a bit-field */
    bool is_default;     /* a variant that is selected when no other is */
    uint64_t value;      /* an enumerator's, or the discriminant that selects a variant */
} DebugMember;

struct DebugType {
    DebugKind kind;
    DebugEncoding encoding; /* of a number or an enum */
    bool is_variadic;
    uint32_t identity; /* of a record: the same in every unit */
    const char *name;  /* may be empty */
    tn_location location;
    uint64_t size, length;
    /* A pointee, an element, a result, an enum's integer or what is qualified or named. NULL is
     * void. */
    DebugType *child;
    DebugMember *members;
    uint32_t member_count;
    DebugMember discriminant;

    uintptr_t encoded; /* the back end's own; zero at first */
};

/* The descriptions that one unit has needed. The arena's heap jumps away when it fails. */
typedef struct DebugTypes {
    const Target *target;
    Arena arena;
    Map by_type;
    Buffer text;
    Heap text_heap;         /* does not jump, for type_print holds memory of its own */
    bool is_text_exhausted; /* otherwise a text that fails is too deep for the stack */
    uint32_t depth;
} DebugTypes;

void debug_types_start(DebugTypes *types, const Target *target, Heap *heap);
void debug_types_free(DebugTypes *types);

/* Never NULL: as the type of a variable or a member, void is an empty struct. */
DebugType *debug_type(DebugTypes *types, const Type *type);
/* As it was spelled. The alias may be NULL, and is ignored unless it stands for that type. */
DebugType *debug_spelled(DebugTypes *types, const Type *type, const Alias *alias);
