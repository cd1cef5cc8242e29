/* Joining the objects of a module's units into one, without a linker. */
#pragma once

#include "compile/units.h"

bool merge_supports(const Target *target);

/* Writes the one object to the empty `merged`. What the units shared among themselves becomes
 * local. False after recording an error. */
bool merge_objects(const tn_module *m, const Outputs *objects, Buffer *merged);
