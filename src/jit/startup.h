/* The functions that an image's sections list to be run when it comes and when it goes. */
#pragma once

#include "object/object.h"
#include "tenon/guard.h"

typedef struct FunctionList {
    void (**items)(void);
    size_t count;
} FunctionList;

/* Constructors run from first to last, and destructors from last to first. */
typedef struct Startup {
    FunctionList constructors, destructors;
    bool is_guarded;
} Startup;

/* For an object that is loaded and filled. False when memory runs out. */
bool startup_read(Startup *startup, Object *object, Arena *arena);

/* False after a panic under its guard, and then no destructor is left. */
bool startup_construct(Startup *startup, tn_problem *problem);
/* Takes a Startup. */
void startup_destruct(void *data);
