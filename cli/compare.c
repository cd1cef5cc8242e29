/* tenon inspect OLD NEW: what a reload from one library to the other would find. */
#include "cli/commands.h"
#include "cli/json.h"
#include "tenon/reload.h"

#include <stdio.h>

static void print_changes(const tn_changes *changes) {
    if (!changes->count) puts("no changes to functions, variables or types");
    for (size_t i = 0; i < changes->count; i++) {
        print_escaped(changes->items[i].text);
        putchar('\n');
    }
}

static void json_change(const tn_change *change) {
    static const char *const kinds[] = {"added", "removed", "renamed",
                                        "moved", "retyped", "reordered"};
    static const char *const subjects[] = {"function", "variable", "type", "field", "variant"};
    printf("{\"kind\": \"%s\", \"subject\": \"%s\"", kinds[change->kind],
           subjects[change->subject]);
    json_text(", \"owner\": ", change->owner);
    json_text(", \"from\": ", change->from);
    json_text(", \"to\": ", change->to);
    printf(", \"inferred\": %s, \"may_refuse\": %s", change->is_inferred ? "true" : "false",
           change->may_refuse ? "true" : "false");
    json_text(", \"text\": ", change->text);
    putchar('}');
}

static void json_changes(const tn_changes *changes) {
    fputs("{\"changes\": [", stdout);
    for (size_t i = 0; i < changes->count; i++) {
        fputs(i ? ",\n  " : "\n  ", stdout);
        json_change(&changes->items[i]);
    }
    fputs("]}\n", stdout);
}

int command_compare(const Arguments *arguments) {
    tn_problem problem;
    tn_library *old = tn_library_read(arguments->file, &problem);
    tn_library *new = old ? tn_library_read(arguments->operands.items[0], &problem) : NULL;
    tn_changes *changes =
        new ? tn_compare_tables(tn_library_table(old), tn_library_table(new), &problem) : NULL;
    int status = changes ? 0 : EXIT_ERRORS;
    if (changes)
        (arguments->json ? json_changes : print_changes)(changes);
    else
        complain("%s", problem.message);
    tn_changes_release(changes);
    tn_library_close(old);
    tn_library_close(new);
    return status;
}
