/* What the files that read COFF share. */
#pragma once

#include "object/coff.h"
#include "object/coff_file.h"

/* Where one of the file's sections has gone. */
typedef struct Placed {
    uint32_t number; /* the object's section, or zero */
    uint64_t offset, size;
    Piece *piece; /* NULL for zeros */
    bool has_copies;
    bool has_yielded; /* the JIT has one of those already */
} Placed;

typedef struct Reader {
    Object *object;
    CoffFile file;
    Placed *placed;        /* by the file's section */
    uint32_t first_symbol; /* the object's number for the file's first */
    uint64_t common_alignment;
} Reader;

static inline bool refuse(const Reader *r, const char *complaint) {
    return job_fail(r->object->job, TN_ERROR_ARGUMENT, "the object %s", complaint);
}

/* Of that section of the file, once the symbols are read. */
bool coff_read_relocations(Reader *r, uint32_t index);
