/* Which accesses may touch the same bytes. */
#pragma once

#include "opt/graph.h"

/* What an address leads into. */
typedef enum ObjectKind {
    OBJECT_ANY,      /* it is too long a way from its object to tell */
    OBJECT_POINTEE,  /* anything whose address has been passed on */
    OBJECT_ARGUMENT, /* likewise, but no slot */
    OBJECT_GLOBAL,   /* a pointer may lead to this one, and to the next */
    OBJECT_SLOT,
    OBJECT_UNADDRESSED, /* a global that is only ever named */
    OBJECT_RESTRICTED,  /* what only one parameter leads to */
    OBJECT_LOCAL,       /* a slot that is private */
    OBJECT_CONSTANT,    /* nothing writes it while the function runs */
} ObjectKind;

enum { UNKNOWN_SIZE = 1 << 30 };

typedef struct Access {
    Ref base;
    int32_t offset;
    uint32_t size;
    uint32_t object; /* a node, or for a global its SymbolId */
    AliasId class;
    uint8_t kind; /* ObjectKind */
    bool is_global;
} Access;

/* Sets the ObjectFacts that say so. They hold until code is inlined. */
void find_private_objects(Graph *g);

Access access_at(const Graph *g, Ref address, int32_t offset, uint32_t size);
/* Of a load, or what a store, a copy, a fill or a slot's hint writes. */
Access access_of(const Graph *g, Ref ref);
Access source_of_copy(const Graph *g, Ref ref);

/* Whether access_of tells all that it writes. */
static inline bool is_plain_write(const Node *n) {
    return n->op == IR_SLOT_BEGIN || n->op == IR_SLOT_END ||
           ((n->op == IR_STORE || n->op == IR_COPY || n->op == IR_FILL) && !is_volatile(n));
}

/* Whether memory may differ after it in ways that it does not name. */
static inline bool is_opaque_write(const Node *n) {
    return node_traits(n) & (IR_WRITES | IR_ORDERED) && !is_plain_write(n);
}

static inline bool survives_opaque_writes(Access access) {
    return access.kind == OBJECT_RESTRICTED || access.kind == OBJECT_LOCAL ||
           access.kind == OBJECT_CONSTANT;
}

static inline bool is_in_slot(Access access) {
    return access.kind == OBJECT_SLOT || access.kind == OBJECT_LOCAL;
}

static inline bool access_covers(Access whole, Access part) {
    return whole.base == part.base && whole.size != UNKNOWN_SIZE && part.offset >= whole.offset &&
           (int64_t)part.offset + part.size <= (int64_t)whole.offset + whole.size;
}

/* For objects that differ: the kinds that each may yet be the same as. */
extern const uint16_t kinds_alike[OBJECT_CONSTANT + 1];

/* Given that one of them writes, and whatever their classes. */
static inline bool may_overlap(Access a, Access b) {
    if (a.base == b.base)
        return (a.size == UNKNOWN_SIZE || b.offset - a.offset < (int32_t)a.size) &&
               (b.size == UNKNOWN_SIZE || a.offset - b.offset < (int32_t)b.size);
    return kinds_alike[a.kind] >> b.kind & 1 || (a.kind == b.kind && a.object == b.object);
}

bool are_classes_unrelated(const Graph *g, AliasId a, AliasId b);

static inline bool may_alias(const Graph *g, Access a, Access b) {
    return may_overlap(a, b) && !are_classes_unrelated(g, a.class, b.class);
}

/* Whether reading it cannot fault, wherever that is done. */
bool is_always_readable(const Graph *g, Access access);
