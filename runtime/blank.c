/* What stands in an error's encoding where a success has its payload. No encoded value begins with
 * a blank and goes on past it, so a reader can tell which of the two it has before it decodes. */
#include "runtime/borsh.h"

static tn_status put_run(const Blank *blank, uint8_t byte, size_t count) {
    return count ? blank->put(blank->state, byte, count) : TN_STATUS_OK;
}

static tn_status blank_parts(const Blank *blank, const tn_descriptor *type, size_t count) {
    return nest_push(blank->nest, type, NULL, 0, count, *blank->position) ? TN_STATUS_OK
                                                                          : TN_STATUS_NO_MEMORY;
}

/* Any variant may lead back to the union, so it takes a tag that none has, if there is one. */
static tn_status blank_union(const Blank *blank, const tn_descriptor *type) {
    if (type->fields.len <= UINT8_MAX) return put_run(blank, UINT8_MAX, 1);
    tn_status status = put_run(blank, 0, 1);
    return status ? status : blank_parts(blank, type, 1);
}

static tn_status begin_blank(const Blank *blank, const tn_descriptor *type) {
    if (nest_is_full(blank->nest)) return TN_STATUS_TOO_LARGE;
    switch (type->kind) {
    case TN_KIND_POINTER: return blank_parts(blank, type, 1);
    case TN_KIND_SLICE: return put_run(blank, 0, 4);
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR:
        return tn_rt_is_byte(type->child) ? put_run(blank, 0, type->length)
                                          : blank_parts(blank, type, type->length);
    case TN_KIND_STRUCT: return blank_parts(blank, type, type->fields.len);
    case TN_KIND_TAGGED_UNION: return blank_union(blank, type);
    default: break;
    }
    bool is_tag = type->kind >= TN_KIND_ENUM && !(type->flags & TN_TRAIT_NON_EXHAUSTIVE);
    return put_run(blank, 0, is_tag ? 1 : tn_rt_wire_size(type));
}

tn_status tn_rt_blank(const Blank *blank, const tn_descriptor *type) {
    Nest *nest = blank->nest;
    size_t depth = nest->depth;
    tn_status status = begin_blank(blank, type);
    while (!status && nest->depth > depth) {
        if (level_has_next(nest_top(nest), *blank->position))
            status = begin_blank(blank, level_take_type(nest_top(nest)));
        else
            nest->depth--;
    }
    nest->depth = depth;
    return status;
}
