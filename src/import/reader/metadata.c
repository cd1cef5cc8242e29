/* The metadata that makes promises: types of accesses, ranges of loads, and weights of branches. */
#include "import/reader/reader.h"

enum { DEEPEST_CLASS = 200, LIKELY_ODDS = 20 };

static unsigned kind_named(const Reader *r, const char *name) {
    return reading.GetMDKindIDInContext(r->context, name, (unsigned)strlen(name));
}

void learn_metadata(Reader *r) {
    r->alias_kind = kind_named(r, "tbaa");
    r->weights_kind = kind_named(r, "prof");
    r->range_kind = kind_named(r, "range");
    r->defined_kind = kind_named(r, "noundef");
}

static int64_t number_at(LLVMValueRef node, int index) {
    int64_t number = 0;
    LLVMValueRef operand =
        index < reading.GetNumOperands(node) ? reading.GetOperand(node, index) : NULL;
    if (operand) constant_index(operand, &number);
    return number;
}

static bool is_named(LLVMValueRef node, const char *name) {
    LLVMValueRef first = reading.GetOperand(node, 0);
    unsigned length = 0;
    const char *text = first ? reading.GetMDString(first, &length) : NULL;
    return text && length == strlen(name) && memcmp(text, name, length) == 0;
}

/* ---- Alias classes ----
 * A type's node is its name, and then pairs of a member and its offset; a scalar's one member is
 * the type that it belongs to. docs/promises.md has how these make a tree of classes. */

/* The member that holds `*offset`, which becomes the offset within that. NULL for the root. */
static LLVMValueRef member_at(LLVMValueRef type, int64_t *offset) {
    int count = reading.GetNumOperands(type), low = 0, high = count / 2;
    if (count < 2) return NULL;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(number_at(type, 2 * middle + 2) <= *offset ? &low : &high) = middle;
    }
    *offset -= number_at(type, 2 * low + 2);
    return reading.GetOperand(type, 2 * low + 1);
}

/* Types under different roots may alias, so only those under the first get classes. */
static bool is_under_own_root(Reader *r, LLVMValueRef type, int64_t offset) {
    if (!reading.IsAMDNode(type) || reading.GetNumOperands(type) == 0 ||
        reading.IsAMDNode(reading.GetOperand(type, 0)))
        return false;
    for (int depth = 0; depth < DEEPEST_CLASS; depth++) {
        LLVMValueRef member = member_at(type, &offset);
        if (!member && !r->alias_root) r->alias_root = type;
        if (!member) return type == r->alias_root;
        type = member;
    }
    return false;
}

static uint32_t class_of(Reader *r, LLVMValueRef type, int64_t offset) {
    if (type == r->alias_root || is_named(type, "omnipotent char")) return 0;
    uint32_t number = recall(&r->alias_types, type);
    if (!number) number = remember(r, &r->alias_types, type, r->alias_types.count + 1);
    uint64_t key = (uint64_t)number << 32 | (uint32_t)offset;
    uint32_t class = (uint32_t)map_get(&r->classes, key);
    if (class) return class;
    LLVMValueRef member = member_at(type, &offset);
    class = LIST(r, class_parents, class_of(r, member, offset));
    map_put(&r->heap, &r->classes, key, class);
    return class;
}

/* A tag is the outermost type, the type of the access, and its offset. */
uint32_t list_alias_class(Reader *r, LLVMValueRef access) {
    LLVMValueRef tag = reading.GetMetadata(access, r->alias_kind);
    if (!tag) return 0;
    uint32_t known = recall(&r->accesses, tag);
    if (known) return known - 1;
    LLVMValueRef type = reading.GetOperand(tag, 0);
    int64_t offset = number_at(tag, 2);
    bool has_class = offset <= INT32_MAX && is_under_own_root(r, type, offset);
    return remember(r, &r->accesses, tag, (has_class ? class_of(r, type, offset) : 0) + 1) - 1;
}

/* ---- Ranges and weights ---- */

/* Without `noundef` a value outside the range is only poison. */
void list_range(Reader *r, LLVMValueRef load, uint32_t node) {
    uint32_t type = listed_node(r, node)->type;
    if (type < LISTED_BYTE || type > LISTED_LIMB) return;
    LLVMValueRef range = reading.GetMetadata(load, r->range_kind);
    if (!range || reading.GetNumOperands(range) != 2 || !reading.GetMetadata(load, r->defined_kind))
        return;
    uint32_t mark = r->pending.count;
    uint64_t mask = UINT64_MAX >> (64 - listed_type(r, type)->bits);
    push_word(r, node);
    push_value(r, reading.GetOperand(range, 0));
    push_word(r, add_number(r, type, ((uint64_t)number_at(range, 1) - 1) & mask));
    add_node(r, (Node){.op = NODE_RANGE}, mark);
}

tn_hint branch_hint(Reader *r, LLVMValueRef branch) {
    LLVMValueRef weights = reading.GetMetadata(branch, r->weights_kind);
    if (!weights || !is_named(weights, "branch_weights")) return TN_HINT_NONE;
    int count = reading.GetNumOperands(weights);
    uint64_t taken = (uint32_t)number_at(weights, count - 2);
    uint64_t passed = (uint32_t)number_at(weights, count - 1);
    if (taken > LIKELY_ODDS * passed) return TN_HINT_LIKELY;
    return passed > LIKELY_ODDS * taken ? TN_HINT_UNLIKELY : TN_HINT_NONE;
}
