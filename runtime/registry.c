/* A registry's table of types, and the naming of those that it lacks. */
#include "runtime/cache.h"
#include "runtime/instance.h"
#include "runtime/type_name.h"

#include <stdlib.h>

enum { FIRST_BUCKET_COUNT = 64, DECIMAL_SIZE = 24 };

/* A type that is asked for. */
typedef struct Wanted {
    const tn_rt_pattern *pattern;
    const uintptr_t *arguments; /* of the pattern's parameters */
    const uintptr_t *operands;
    size_t operand_count;
} Wanted;

/* ---- The table ---- */

static void link_instance(Registry *registry, Instance *instance) {
    Instance **bucket = tn_rt_bucket(registry, instance->hash);
    instance->next_in_bucket = *bucket;
    *bucket = instance;
}

static bool grow_registry(Registry *registry) {
    size_t old_count = registry->bucket_count;
    if (registry->instance_count < old_count) return true;
    size_t count = old_count ? 2 * old_count : FIRST_BUCKET_COUNT;
    Instance **old = registry->buckets, **buckets = calloc(count, sizeof *buckets);
    if (!buckets) return false;
    registry->buckets = buckets;
    registry->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (Instance *instance = old[i], *next; instance; instance = next) {
            next = instance->next_in_bucket;
            link_instance(registry, instance);
        }
    }
    free(old);
    return true;
}

static size_t hash_of(const Batch *batch, const Wanted *wanted) {
    const tn_rt_pattern *pattern = wanted->pattern;
    uint64_t identity = pattern->form == PATTERN_STRUCTURAL ? 0 : pattern->descriptor->identity;
    uint64_t key = pattern->key ^ identity ^ (uintptr_t)batch->owner;
    return tn_rt_hash_words(key * 0x9e3779b97f4a7c15U, wanted->operands, wanted->operand_count);
}

static bool is_wanted(const Instance *known, const Wanted *wanted) {
    const tn_rt_pattern *a = known->pattern, *b = wanted->pattern;
    size_t count = wanted->operand_count;
    if (a->form != b->form || a->key != b->key || known->operand_count != count) return false;
    return (count == 0 || !memcmp(known->operands, wanted->operands, count * sizeof(uintptr_t))) &&
           (a->form == PATTERN_STRUCTURAL || tn_rt_interchangeable(a, b));
}

/* Another owner's pattern is not even read: its code may be gone already. */
static Instance *find_instance(const Batch *batch, const Wanted *wanted, size_t hash) {
    Instance *known = *tn_rt_bucket(batch->registry, hash);
    while (known &&
           !(known->hash == hash && known->owner == batch->owner && is_wanted(known, wanted)))
        known = known->next_in_bucket;
    return known;
}

/* ---- Naming ---- */

static const char *decimal(uintptr_t number, char text[DECIMAL_SIZE]) {
    char *digit = text + DECIMAL_SIZE - 1;
    *digit = '\0';
    do *--digit = (char)('0' + number % 10);
    while (number /= 10);
    return digit;
}

static size_t instance_name(const Wanted *wanted, char text[LONGEST_INSTANCE_NAME]) {
    const tn_rt_pattern *pattern = wanted->pattern;
    Renaming renamings[TN_MAX_PARAMETERS];
    char counts[TN_MAX_PARAMETERS][DECIMAL_SIZE];
    for (size_t i = 0; i < pattern->parameters.len; i++) {
        const tn_descriptor *parameter = pattern->parameters.ptr[i].pattern->descriptor;
        uintptr_t argument = wanted->arguments[i];
        renamings[i].parameter = parameter->name;
        renamings[i].argument = parameter->kind == TN_KIND_COUNT
                                    ? decimal(argument, counts[i])
                                    : ((const tn_descriptor *)argument)->name;
    }
    return name_instance(pattern->descriptor->name, renamings, pattern->parameters.len, text);
}

static size_t aligned_size(size_t size) {
    return (size + _Alignof(Instance) - 1) & ~(_Alignof(Instance) - 1);
}

/* Unless it is a leaf it gets fields of its own, whose types are still the pattern's. */
static Instance *new_instance(const Wanted *wanted) {
    const tn_descriptor *model = wanted->pattern->descriptor;
    char name[LONGEST_INSTANCE_NAME];
    size_t name_length = wanted->pattern->parameters.len ? instance_name(wanted, name) : 0;
    size_t count = wanted->operand_count;
    size_t own_fields = wanted->pattern->form == PATTERN_LEAF ? 0 : model->fields.len;
    size_t at_operands = sizeof(Instance) + model->fields.len * sizeof(size_t);
    size_t at_fields = aligned_size(at_operands + count * sizeof(uintptr_t));
    size_t at_name = at_fields + own_fields * sizeof(tn_field_descriptor);
    char *block =
        (char *)tn_rt_life_new(LIFE_INSTANCE, aligned_size(at_name + name_length + 1), count + 1);
    if (!block) return NULL;

    Instance *instance = (Instance *)block;
    tn_descriptor *type = &instance->metadata.descriptor;
    *type = *model;
    if (name_length) type->name = memcpy(block + at_name, name, name_length);
    if (own_fields)
        type->fields.ptr = memcpy(block + at_fields, model->fields.ptr, at_name - at_fields);
    instance->operands = memcpy(block + at_operands, wanted->operands, count * sizeof(uintptr_t));
    instance->operand_count = count;
    instance->pattern = wanted->pattern;
    instance->metadata.flags = AWAITS_LAYOUT | AWAITS_IDENTITY;
    return instance;
}

static Life *operand_life(const Instance *instance, size_t index) {
    if (instance->pattern->form != PATTERN_STRUCTURAL)
        return tn_rt_argument_life(instance->pattern, instance->operands, index);
    return index == OPERAND_COUNT ? NULL : tn_rt_life_of(instance->operands[index]);
}

static void add_instance(Batch *batch, Instance *instance) {
    Registry *registry = batch->registry;
    instance->owner = batch->owner;
    tn_rt_life_tie(registry, &instance->life, batch->owner);
    for (size_t i = 0; i < instance->operand_count; i++)
        tn_rt_life_tie(registry, &instance->life, operand_life(instance, i));
    if (instance->life.registry) instance->metadata.descriptor.flags |= TRAIT_MORTAL;

    link_instance(registry, instance);
    registry->instance_count++;
    instance->made_before = batch->last_made;
    *(batch->last_made ? &batch->last_made->next_made : &batch->first_made) = instance;
    batch->last_made = instance;
}

static uintptr_t fail_for_memory(Batch *batch) {
    batch->failure = TN_RT_NO_MEMORY;
    return 0;
}

static uintptr_t find_or_name(Batch *batch, const Wanted *wanted) {
    if (!grow_registry(batch->registry)) return fail_for_memory(batch);
    size_t hash = hash_of(batch, wanted);
    Instance *instance = find_instance(batch, wanted, hash);
    if (instance) return (uintptr_t)&instance->metadata;
    if (!(instance = new_instance(wanted))) return fail_for_memory(batch);
    instance->hash = hash;
    add_instance(batch, instance);
    return (uintptr_t)&instance->metadata;
}

/* ---- Evaluating patterns ---- */

/* A pattern whose operands are being evaluated. */
typedef struct Evaluation {
    struct Evaluation *outer;
    const tn_rt_pattern *pattern;
    size_t done, count;
    uintptr_t words[]; /* the operands, and then the arguments */
} Evaluation;

static size_t count_operands(const tn_rt_pattern *pattern) {
    if (pattern->form == PATTERN_STRUCTURAL) return OPERAND_FIELDS + pattern->parts.len;
    return pattern->form == PATTERN_INSTANCE ? pattern->parts.len : 0;
}

/* NULL for a child or a count that the type lacks. */
static const tn_rt_pattern *operand_pattern(const tn_rt_pattern *pattern, size_t index) {
    if (pattern->form == PATTERN_INSTANCE) return pattern->parts.ptr[index].pattern;
    if (index < OPERAND_FIELDS) return index == OPERAND_CHILD ? pattern->child : pattern->count;
    return pattern->parts.ptr[index - OPERAND_FIELDS].pattern;
}

/* The compiler has seen to it that the whole lists the parameter. */
static uintptr_t argument_for(const tn_rt_pattern *parameter, const tn_rt_pattern *whole,
                              const uintptr_t *arguments) {
    size_t at = 0;
    while (whole->parameters.ptr[at].pattern != parameter) at++;
    return arguments[at];
}

/* Returns the innermost evaluation, which without memory is still `outer`. */
static Evaluation *begin_evaluation(Batch *batch, Evaluation *outer, const tn_rt_pattern *part,
                                    const tn_rt_pattern *whole, const uintptr_t *arguments) {
    size_t count = count_operands(part);
    Evaluation *begun =
        calloc(1, sizeof *begun + (count + part->parameters.len) * sizeof(uintptr_t));
    if (!begun) {
        fail_for_memory(batch);
        return outer;
    }
    *begun = (Evaluation){.outer = outer, .pattern = part, .count = count};
    for (size_t i = 0; i < part->parameters.len; i++)
        begun->words[count + i] = argument_for(part->parameters.ptr[i].pattern, whole, arguments);
    return begun;
}

static uintptr_t finish_evaluation(Batch *batch, const Evaluation *evaluation) {
    const tn_rt_pattern *pattern = evaluation->pattern;
    const uintptr_t *operands = evaluation->words, *arguments = operands + evaluation->count;
    switch (pattern->form) {
    case PATTERN_PARAMETER: return arguments[0];
    case PATTERN_COUNT: return (uintptr_t)pattern->key;
    case PATTERN_STRUCTURAL:
        return find_or_name(batch, &(Wanted){pattern, arguments, operands, evaluation->count});
    case PATTERN_INSTANCE:
        return find_or_name(batch,
                            &(Wanted){pattern->child, operands, operands, evaluation->count});
    default:
        return find_or_name(batch,
                            &(Wanted){pattern, arguments, arguments, pattern->parameters.len});
    }
}

uintptr_t tn_rt_evaluate(Batch *batch, const tn_rt_pattern *part, const tn_rt_pattern *whole,
                         const uintptr_t *arguments) {
    uintptr_t result = 0;
    for (Evaluation *top = begin_evaluation(batch, NULL, part, whole, arguments); top;) {
        if (batch->failure || top->done == top->count) {
            Evaluation *finished = top;
            result = batch->failure ? 0 : finish_evaluation(batch, finished);
            if ((top = finished->outer)) top->words[top->done++] = result;
            free(finished);
        } else if ((part = operand_pattern(top->pattern, top->done))) {
            top = begin_evaluation(batch, top, part, top->pattern, top->words + top->count);
        } else {
            top->done++;
        }
    }
    return result;
}
