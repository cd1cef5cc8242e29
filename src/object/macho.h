/* Relocatable Mach-O files, for macOS 11 and later. A failure fails the job. */
#pragma once

#include "object/object.h"

/* Appends an assembled object, to which it first adds what only Mach-O has. */
bool macho_write(Object *object, Buffer *file);

/* For each definition that names a section, with one map for them all: whether the name is
 * "segment,section[,type[,attribute+attribute]]", and agrees with those before it. */
bool macho_check_section(Job *job, const Symbol *symbol, Map *earlier);
