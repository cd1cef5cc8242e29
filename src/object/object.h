/* An object in memory, in no format: sections, symbols, and the references between them. A direct
 * back end's code is assembled into one, and a file can be read into one. It is then written in a
 * format, or loaded. It points to its contents, which must outlive it. */
#pragma once

#include "base/map.h"
#include "code/helper.h"
#include "debug/dwarf.h"
#include "ir/linkage.h"
#include "ir/stand_in.h"

typedef enum SectionKind {
    SECTION_CODE,
    SECTION_CONSTANTS,
    SECTION_RELOCATED, /* constants that hold addresses */
    SECTION_FRAMES,    /* unwind tables */
    SECTION_THREAD_LOCALS,
    SECTION_VARIABLES,
    SECTION_DEBUG, /* the one kind that is not loaded */
    SECTION_KIND_COUNT,
} SectionKind;

/* A run of a section's bytes. What lies between pieces is zeros. */
typedef struct Piece {
    const uint8_t *bytes; /* NULL for zeros */
    const Fixup *fixups;  /* whose offsets count from the piece */
    uint64_t offset;
    uint32_t size, fixup_count;
    struct Piece *next;
} Piece;

static inline void piece_copy(const Piece *piece, uint8_t *to) {
    if (piece->bytes)
        memcpy(to, piece->bytes, piece->size);
    else
        memset(to, 0, piece->size);
}

typedef struct Section {
    const char *name; /* as ELF has it */
    SectionKind kind;
    bool is_zeros;  /* and takes no room in a file */
    bool is_kept;   /* by a linker that drops the unused ones */
    uint16_t spare; /* in place of padding, whose stray bytes would reach a cache's files */
    uint32_t group; /* of the job's module, or zero */
    uint32_t owner; /* the symbol that has it to itself, or whose unwind data it holds; or zero */
    uint64_t size, alignment;
    Piece *first, *last;
    uint8_t *address; /* once it is loaded */
} Section;

typedef enum ObjectSymbolKind {
    OBJECT_NOTHING, /* no file lists it */
    OBJECT_UNKNOWN,
    OBJECT_FUNCTION,
    OBJECT_DATA,
    OBJECT_THREAD_LOCAL,
} ObjectSymbolKind;

typedef struct ObjectSymbol {
    const char *name;
    uint64_t offset, size;
    uint32_t section; /* zero for an import, and for a common one, whose offset is its alignment */
    SymbolId origin;  /* in the module, or zero */
    /* The symbols that a call to it reaches, and that its address is of. */
    uint32_t called, addressed;
    uint8_t kind;         /* ObjectSymbolKind */
    uint8_t linkage;      /* tn_linkage */
    uint8_t visibility;   /* tn_visibility */
    uint8_t thread_model; /* tn_thread_model */
} ObjectSymbol;

/* Both sections and symbols are numbered from 1. A failure fails the job. */
typedef struct Object {
    Job *job;
    const Isa *isa;
    Arena arena;
    VECTOR(Section) sections;
    Index section_names; /* of those that object_section made */
    VECTOR(ObjectSymbol) symbols;
    uint64_t fixup_count;
    uint32_t first_described; /* the symbol of a DwarfSection's start is that plus this */
    Stream described[DWARF_SECTION_COUNT];
} Object;

/* For a zeroed object, or one that has served already, whose memory it then uses again. */
bool object_start(Object *object, Job *job, const Isa *isa);
void object_free(Object *object);

/* Both give a section's number, or zero. The second gives the same one for the same name, unless
 * one is code or thread-local and the other is not; constants beside a variable are writable. */
uint32_t object_add_section(Object *object, const char *name, SectionKind kind, bool is_zeros);
uint32_t object_section(Object *object, const char *name, SectionKind kind, bool is_zeros);
/* One of that name that object_section made, or NULL. */
const Section *object_find_section(const Object *object, const char *name);

/* A symbol for the section's start, which no file lists; or zero. */
uint32_t object_add_start(Object *object, uint32_t section);

/* Its offset is not below the end of the section's last piece. */
bool object_add_piece(Object *object, uint32_t section, Piece piece);

/* The same, except that a call of a helper whose name is taken becomes one of its stand-in. */
static inline Fixup object_fixup(const Object *object, const Fixup *fixup) {
    const tn_module *m = object->job->module;
    if (fixup->kind != FIXUP_HELPER_CALL || !m->stand_ins) return *fixup;
    const StandIn *stand_in = module_stand_in(m, helper_name(fixup->target).text);
    if (!stand_in || !stand_in->symbol) return *fixup;
    return (Fixup){fixup->offset, stand_in->symbol, FIXUP_CALL, fixup->addend};
}

static inline const ObjectSymbol *object_target(const Object *object, const Fixup *fixup) {
    const ObjectSymbol *named = &object->symbols.items[fixup->target];
    if (fixup_is_direct(fixup->kind)) return named;
    return &object->symbols.items[fixup->kind == FIXUP_CALL ? named->called : named->addressed];
}

/* For a file that a JIT has bound: whether another's definition stands in for that of this name. */
bool object_has_yielded(const Object *object, const char *name);

/* Fills in a field that is `distance` from its target. False if that is too far. */
bool object_settle(const Object *object, uint8_t *field, FixupKind kind, int64_t distance);

/* ---- assemble.c ---- */

/* Makes a started object of the job's module, which has passed module_check. `code` has, by
 * SymbolId, that of each defined function. Each SymbolId is the number of its symbol. */
bool object_assemble(Object *object, const Code *const *code);

/* ---- write.c ---- */

/* Appends an assembled object in its target's format. It is then good for nothing else. */
bool object_write(Object *object, Buffer *file);
