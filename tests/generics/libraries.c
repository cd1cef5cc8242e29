/* Loads two libraries built from instances.tn. A type that both instantiate has one record, which
 * outlives the closing of the library that made it. */
#include "tenon/metadata.h"

#include <dlfcn.h>
#include <stdio.h>

static const tn_metadata *node_of_points(void *library) {
    const tn_metadata *(*point)(void) = (const tn_metadata *(*)(void))dlsym(library, "point");
    const tn_metadata *(*node)(const tn_metadata *, size_t) =
        (const tn_metadata *(*)(const tn_metadata *, size_t))dlsym(library, "node");
    return node(point(), 3);
}

int main(int count, char **words) {
    if (count != 3) return 2;
    void *first = dlopen(words[1], RTLD_NOW | RTLD_GLOBAL), *second = dlopen(words[2], RTLD_NOW);
    if (!first || !second || dlsym(first, "node") == dlsym(second, "node")) return 1;
    const tn_metadata *made = node_of_points(second);
    dlclose(second);
    const tn_metadata *found = node_of_points(first);
    printf("%s %s.%s\n", made == found ? "one" : "two", found->descriptor.name,
           found->descriptor.fields.ptr[1].name);
    return 0;
}
