/* Making a shared library without a linker, whose start would be most of a small build's time. */
#pragma once

#include "link/link.h"

/* Whether the request, whose module is prepared, needs nothing that only a linker has. */
bool alone_may_link(const LinkRequest *request);

/* Compiles the module, and writes the library to the empty `linked`. If it turns out to need a
 * linker after all, it leaves that empty, and gives the request its objects instead. False after
 * recording an error. */
bool alone_link(LinkRequest *request, Buffer *linked);
