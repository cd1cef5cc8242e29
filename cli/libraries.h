/* The libraries that -l names, for a program that runs in this process. */
#pragma once

#include "cli/arguments.h"

/* Makes their symbols the process's. False after complaining. */
bool load_libraries(const Arguments *arguments);
