/* The one place that chooses among the formats. */
#include "object/coff.h"
#include "object/elf.h"
#include "object/macho.h"

bool object_write(Object *object, Buffer *file) {
    switch (job_file_format(object->job)) {
    case OBJECT_COFF: return coff_write(object, file);
    case OBJECT_MACHO: return macho_write(object, file);
    default: return elf_write(object, file);
    }
}
