/* Makes and keeps call plans: checks a signature, then runs a classifier over it. */
#include "abi/planner.h"
#include "types/generic.h"

enum {
    MAX_STACK_SIZE = 1 << 30,
    /* Classifiers walk a type as a tree, in which a type that is used twice counts twice. */
    MAX_NESTING = 1000,
    MAX_MEMBERS = 1 << 20,
    /* Marks the function type that stands for one variadic signature with one tail. */
    SIGNATURE_OF_TAIL = 128,
};

static const Classifier *const classifiers[] = {
    [CONVENTION_X86_64_SYSV] = &x86_64_sysv_classifier,
    [CONVENTION_WIN64] = &win64_classifier,
    [CONVENTION_I386_SYSV] = &i386_sysv_classifier,
    [CONVENTION_AAPCS64] = &aarch64_classifier,
    [CONVENTION_APPLE_ARM64] = &aarch64_classifier,
    [CONVENTION_AAPCS] = &arm_classifier,
    [CONVENTION_AAPCS_VFP] = &arm_classifier,
    [CONVENTION_RISCV_LP64D] = &riscv64_classifier,
    [CONVENTION_S390X] = &s390x_classifier,
    [CONVENTION_WASM] = &wasm_classifier,
};

static bool is_walkable(const Type *type, uint32_t depth, uint32_t *budget) {
    if (!is_aggregate(type)) return true;
    if (depth == MAX_NESTING || member_count(type) > *budget) return false;
    if (type->kind == TN_KIND_ARRAY)
        return type->length == 0 || is_walkable(type->child, depth + 1, budget);
    *budget -= member_count(type);
    for (uint32_t index = 0; index < member_count(type); index++)
        if (!is_walkable(type->fields[index].type, depth + 1, budget)) return false;
    return true;
}

static bool holds_vector(const Type *type) {
    if (!is_aggregate(type)) return is_vector(type);
    if (type->kind == TN_KIND_ARRAY) return type->length > 0 && holds_vector(type->child);
    for (uint32_t index = 0; index < member_count(type); index++)
        if (holds_vector(type->fields[index].type)) return true;
    return false;
}

/* Without vector registers LLVM gives each lane a word, which is not what the AAPCS says. */
static bool check_vectors(tn_context *cx, Type *type) {
    return !cx->target->is_thumb || !holds_vector(type) ||
           context_fail(cx, TN_ERROR_TARGET,
                        "C compilers do not agree on how %s passes a vector, so pass %s by address",
                        cx->target->facts.triple, type_name(cx, type));
}

static bool prepare_for_c(tn_context *cx, Type *type) {
    if (!type_lay_out(cx, type) || !type_check_static(cx, type) || !type_check_walk(cx, type))
        return false;
    uint32_t budget = MAX_MEMBERS;
    if (type->size <= MAX_STACK_SIZE && is_walkable(type, 0, &budget))
        return check_vectors(cx, type);
    return context_fail(cx, TN_ERROR_LIMIT,
                        "%s is too large for the C calling convention, which takes values of up to "
                        "%d bytes, %d members and %d levels",
                        type_name(cx, type), MAX_STACK_SIZE, MAX_MEMBERS, MAX_NESTING);
}

static bool prepare_type(tn_context *cx, const Type *signature, Type *type) {
    return signature->flags & TN_SIGNATURE_TENON
               ? type_lay_out(cx, type) && type_check_static(cx, type)
               : prepare_for_c(cx, type);
}

static bool prepare_types(tn_context *cx, const Type *signature, Type *const *types,
                          uint32_t count) {
    for (uint32_t index = 0; index < count; index++)
        if (!prepare_type(cx, signature, types[index])) return false;
    return true;
}

static Planner start_planner(const tn_context *cx, AbiPart *parts) {
    return (Planner){.target = cx->target,
                     .cpu = cx->cpu,
                     .features = cx->features,
                     .parts = parts,
                     .stack = classifiers[cx->target->convention]->stack_origin,
                     .stack_alignment = cx->target->facts.pointer_size};
}

static void plan_result(const Classifier *c, Planner *planner, AbiPlan *plan) {
    if (plan->result.type->kind == TN_KIND_VOID) return;
    if (plan->is_tenon)
        tenon_result(c, planner, &plan->result);
    else
        c->result(planner, &plan->result);
    if (plan->result.passing != PASS_DIRECT) return;
    plan->result_parts = planner->parts;
    planner->parts += planner->part_count;
    planner->part_count = 0;
}

static void plan_arguments(const Classifier *c, Planner *planner, AbiPlan *plan, AbiValue *params) {
    if (plan->has_area) tail_begin(c, planner);
    for (uint32_t index = 0; index < plan->param_count; index++) {
        AbiValue *param = &params[index];
        param->first_part = planner->part_count;
        planner->in_tail = index >= plan->fixed_count;
        if (param->type->kind == TN_KIND_VOID) continue;
        if (plan->has_area)
            tail_argument(c, planner, param);
        else if (plan->is_tenon)
            tenon_argument(c, planner, param);
        else
            c->argument(planner, param);
    }
    if (plan->has_area) tail_end(c, planner);
    plan->params = params;
    plan->parts = planner->parts;
    plan->part_count = planner->part_count;
    plan->stack_size = (uint32_t)planner->stack;
    plan->area_size = (uint32_t)planner->area;
    plan->stack_alignment = planner->stack_alignment;
    plan->integer_registers = (uint8_t)min_u64(planner->integers, UINT8_MAX);
    plan->float_registers = (uint8_t)planner->floats;
}

static const AbiPlan *make_plan(tn_context *cx, const Type *signature, Type *const *tail,
                                uint32_t tail_count) {
    if (!prepare_type(cx, signature, signature->child) ||
        !prepare_types(cx, signature, signature->params, signature->param_count) ||
        !prepare_types(cx, signature, tail, tail_count))
        return NULL;

    const Classifier *c = classifiers[cx->target->convention];
    uint32_t fixed = signature->param_count, count = fixed + tail_count;
    bool is_tenon = signature->flags & TN_SIGNATURE_TENON;
    size_t max_parts = ((size_t)count + 1) * (is_tenon ? 2 : c->max_parts);
    size_t room = sizeof(AbiPlan) + count * sizeof(AbiValue) + max_parts * sizeof(AbiPart);
    AbiPlan *plan = arena_allocate(&cx->arena, room);
    if (!plan) return NULL;
    AbiValue *params = (AbiValue *)(plan + 1);
    for (uint32_t index = 0; index < count; index++)
        params[index] =
            (AbiValue){.type = index < fixed ? signature->params[index] : tail[index - fixed]};
    *plan = (AbiPlan){.result.type = signature->child,
                      .param_count = count,
                      .is_tenon = is_tenon,
                      .has_area = signature->flags & TN_SIGNATURE_TAIL,
                      .is_variadic = signature->flags & TN_SIGNATURE_VARIADIC,
                      .fixed_count = fixed};

    Planner planner = start_planner(cx, (AbiPart *)(params + count));
    planner.is_variadic = plan->is_variadic;
    plan_result(c, &planner, plan);
    plan_arguments(c, &planner, plan, params);
    arena_shrink(&cx->arena, plan, room,
                 (size_t)((char *)(planner.parts + planner.part_count) - (char *)plan));
    if (planner.stack + planner.area <= MAX_STACK_SIZE) return plan;
    context_fail(cx, TN_ERROR_LIMIT, "the arguments of %s take more than %d bytes of stack",
                 type_name(cx, signature), MAX_STACK_SIZE);
    return NULL;
}

const AbiPlan *abi_plan(tn_context *cx, Type *signature) {
    if (signature->plan) return signature->plan;
    const Type *plain = signature->generic ? type_erased(cx, signature) : signature;
    return signature->plan = plain ? make_plan(cx, plain, NULL, 0) : NULL;
}

const AbiPlan *abi_plan_variadic(tn_context *cx, Type *signature, Type *const *tail,
                                 uint32_t count) {
    if (count == 0) return abi_plan(cx, signature);
    /* Interning the pair lets every call with this tail share one plan. */
    Type *key = type_signature(cx, signature, tail, count, SIGNATURE_OF_TAIL);
    if (!key) return NULL;
    if (!key->plan) key->plan = make_plan(cx, signature, tail, count);
    return key->plan;
}

static bool values_are_alike(const AbiValue *a, const AbiValue *b) {
    return a->passing == b->passing && a->part_count == b->part_count &&
           a->area_offset == b->area_offset && a->type->size == b->type->size &&
           a->type->alignment == b->type->alignment;
}

static bool parts_are_alike(const AbiPart *a, const AbiPart *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (a[i].type != b[i].type || a[i].offset != b[i].offset ||
            a[i].extension != b[i].extension)
            return false;
    return true;
}

bool plans_are_alike(const AbiPlan *a, const AbiPlan *b) {
    if (a == b) return true;
    if (a->is_tenon != b->is_tenon || a->has_area != b->has_area ||
        a->is_variadic != b->is_variadic || a->fixed_count != b->fixed_count ||
        a->param_count != b->param_count || a->part_count != b->part_count ||
        !values_are_alike(&a->result, &b->result))
        return false;
    for (uint32_t i = 0; i < a->param_count; i++)
        if (!values_are_alike(&a->params[i], &b->params[i])) return false;
    return parts_are_alike(a->parts, b->parts, a->part_count) &&
           (a->result.passing != PASS_DIRECT ||
            parts_are_alike(a->result_parts, b->result_parts, a->result.part_count));
}

/* Classifies a lone further argument, as if `taken` registers of each bank were gone. */
static Planner plan_further(const tn_context *cx, AbiValue *value, AbiPart *parts, uint32_t taken) {
    Planner planner = start_planner(cx, parts);
    planner.is_variadic = planner.in_tail = true;
    planner.integers = planner.floats = taken;
    if (value->type->kind != TN_KIND_VOID)
        classifiers[cx->target->convention]->argument(&planner, value);
    return planner;
}

bool abi_next_argument(tn_context *cx, Type *type, AbiNextArgument *next) {
    enum { EVERY_REGISTER = 64 };
    if (!prepare_for_c(cx, type)) return false;
    AbiPart parts[MAX_PARTS];
    AbiValue value = {.type = type};
    uint32_t origin = classifiers[cx->target->convention]->stack_origin;
    Planner last = plan_further(cx, &value, parts, EVERY_REGISTER);
    *next = (AbiNextArgument){.slot_size = (uint32_t)last.stack - origin,
                              .slot_alignment = last.stack_alignment};
    if (value.passing != PASS_NOTHING) {
        next->by_address = value.passing == PASS_INDIRECT || parts[0].is_behind_address;
        next->slot_offset = parts[0].location.number - origin;
    }

    value = (AbiValue){.type = type};
    Planner first = plan_further(cx, &value, parts, 0);
    next->integers = first.integers;
    next->floats = first.floats;
    next->part_count = (uint32_t)min_u64(value.part_count, ABI_MAX_REGISTER_PARTS);
    for (uint32_t index = 0; index < next->part_count; index++) next->parts[index] = parts[index];
    return true;
}

/* On RISC-V and s390x LLVM does not write over the caller's own stack arguments, and s390x's r6
 * must be as the caller found it. */
bool abi_allows_tail_call(const Target *target, const AbiPlan *plan) {
    enum { S390X_R6 = 6 };
    bool is_s390x = target->architecture == ARCH_S390X;
    bool needs_registers = is_s390x || target->architecture == ARCH_RISCV64;
    for (uint32_t index = 0; index < plan->part_count; index++) {
        const AbiPart *part = &plan->parts[index];
        AbiLocation last = part->second.bank ? part->second : part->location;
        if (part->is_behind_address || (needs_registers && last.bank == BANK_STACK) ||
            (is_s390x && last.bank == BANK_INTEGER && last.number == S390X_R6))
            return false;
    }
    return plan->result.passing != PASS_DIRECT || !plan->result_parts->is_behind_address;
}
