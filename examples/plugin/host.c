/* A host that loads each plug-in it is given, lists its types, and calls it with structs by value.
 * It links only the runtime: cc host.c -ltenon-runtime */
#include <stdio.h>
#include <tenon/runtime.h>

/* Each line declares a type as the host's C compiler sees it, and describes it for the check. */
TN_DESCRIBE(Vec2, TN_FIELD(float, x), TN_FIELD(float, y));
TN_DESCRIBE(Body, TN_FIELD(Vec2, position), TN_FIELD(Vec2, velocity), TN_FIELD(float, mass),
            TN_FIELD(uint8_t, motion));
TN_DESCRIBE_FUNCTION(Step, Body, Body, float);

static void use(const tn_table *table) {
    for (size_t i = 0; i < table->types.len; i++)
        printf("type %s, size %zu\n", table->types.ptr[i]->name, table->types.ptr[i]->size);

    tn_problem problem;
    Step step = TN_LOOKUP(table, "step", Step, &problem);
    if (!step) {
        printf("refused: %s\n", problem.message);
        return;
    }
    Body body = step((Body){.position = {1, 2}, .velocity = {4, -2}, .mass = 3, .motion = 1}, 0.5F);
    tn_print_value(tn_lookup_type(table, "physics.Body"), &body);
    putchar('\n');
}

int main(int count, char **paths) {
    for (int i = 1; i < count; i++) {
        tn_problem problem;
        tn_library *library = tn_library_open(paths[i], &problem);
        if (!library) {
            fprintf(stderr, "%s\n", problem.message);
            return 1;
        }
        use(tn_library_table(library));
        tn_library_close(library);
    }
    return 0;
}
