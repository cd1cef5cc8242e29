/* Calls of C's library that an operation does exactly. Clang makes intrinsics of most by itself. */
#include "import/importer.h"

#include <string.h>

enum { FIRST_ARGUMENT = 3 };

static bool is_scalar_of(const Importer *im, uint32_t type, ListedKind kind) {
    return type_at(im, type)->kind == kind && !type_at(im, type)->lanes;
}

static bool build_memory(Importer *im, const Node *call, const char *name, Held *result) {
    if (call->words.count != FIRST_ARGUMENT + 3 || call->type != LISTED_POINTER) return false;
    const Held *arguments[3];
    for (uint32_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = operand(im, call, FIRST_ARGUMENT + i);
    if (arguments[0]->type != LISTED_POINTER || !is_scalar_of(im, arguments[2]->type, KIND_INTEGER))
        return false;
    bool moves = strcmp(name, "memmove") == 0;
    if (arguments[1]->type == LISTED_I32 && strcmp(name, "memset") == 0)
        import_fill(im, arguments, false);
    else if (arguments[1]->type == LISTED_POINTER && (moves || strcmp(name, "memcpy") == 0))
        import_copy(im, arguments, moves, false);
    else
        return false;
    *result = *arguments[0];
    return true;
}

/* The root of a negative number sets errno, so that one is left to the function. */
static tn_value root_or_call(Importer *im, const Node *call, tn_value x) {
    tn_builder *b = im->b;
    tn_type type = shape_at(im, call->type)->plain;
    tn_block quick = tn_block_new(b), slow = tn_block_new(b), done = tn_block_new_with(b, &type, 1);
    tn_branch_hinted(b, tn_compare(b, TN_LT, x, tn_float_value(b, type, 0)), slow, quick,
                     TN_HINT_UNLIKELY);
    tn_position(b, slow);
    tn_jump_with(b, done,
                 TN_VALUES(tn_call(b, (tn_func){im->symbols.items[call->extra].symbol}, &x, 1)));
    tn_position(b, quick);
    tn_jump_with(b, done, TN_VALUES(tn_unary(b, TN_SQRT, x)));
    tn_position(b, done);
    return tn_block_param(b, done, 0);
}

static bool build_math(Importer *im, const Node *call, const char *name, Held *result) {
    static const struct {
        const char *name;
        tn_unary_op op;
    } functions[] = {{"sqrt", TN_SQRT}, {"fabs", TN_ABS},    {"floor", TN_FLOOR},
                     {"ceil", TN_CEIL}, {"trunc", TN_TRUNC}, {"round", TN_ROUND}};
    uint32_t bits = type_at(im, call->type)->bits;
    if (call->words.count != FIRST_ARGUMENT + 1 || !is_scalar_of(im, call->type, KIND_FLOAT) ||
        operand(im, call, FIRST_ARGUMENT)->type != call->type || (bits != 32 && bits != 64))
        return false;
    tn_value x = operand(im, call, FIRST_ARGUMENT)->value;
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        size_t length = strlen(functions[i].name);
        if (strncmp(name, functions[i].name, length) != 0 ||
            strcmp(name + length, bits == 32 ? "f" : "") != 0)
            continue;
        *result = held_plain(call->type, functions[i].op == TN_SQRT
                                             ? root_or_call(im, call, x)
                                             : tn_unary(im->b, functions[i].op, x));
        return true;
    }
    return false;
}

/* What the module itself defines does what its body says. */
bool import_builtin(Importer *im, const Node *call, Held *result) {
    const Bound *bound = &im->symbols.items[call->extra];
    const char *name = listed_text(&im->listing, im->listing.symbols.items[call->extra].name);
    if (bound->is_redundant || bound->copy.owner) return false;
    return build_memory(im, call, name, result) || build_math(im, call, name, result);
}
