/* The functions that an image's sections list to be run when it comes and when it goes. */
#pragma once

#include "object/object.h"

typedef struct FunctionList {
    void (**items)(void);
    size_t count;
} FunctionList;

/* Constructors run from first to last, and destructors from last to first. */
typedef struct Startup {
    FunctionList constructors, destructors;
} Startup;

/* For an object that is loaded and filled. False when memory runs out. */
bool startup_read(Startup *startup, Object *object, Arena *arena);

void startup_construct(const Startup *startup);
/* Takes a Startup. */
void startup_destruct(void *startup);
