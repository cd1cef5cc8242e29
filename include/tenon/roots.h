/* For a garbage collector: the managed pointers that generated code holds on this thread's stack.
 * It is in the runtime library and in libtenon, and generated code may import it by name.
 *
 *     static void forward(void **root, void *heap) { *root = copy_object(heap, *root); }
 *     ...
 *     tn_visit_roots(forward, &heap);
 *
 * A front end marks those pointers with TN_POINTER_MANAGED. docs/collectors.md has the rest. */
#ifndef TENON_ROOTS_H
#define TENON_ROOTS_H

#include "tenon/handle.h"

/* `*root` is not null. The program goes on with whatever is left there. */
typedef void (*tn_root_visitor)(void **root, void *data);

/* Calls `visit` once for each root in the calling thread's frames and in the exceptions it threw,
 * and returns how many there were. Each address stays good until its frame next runs. `visit` may
 * be NULL. It is called with no lock held. */
TN_API size_t tn_visit_roots(tn_root_visitor visit, void *data);

#endif
