/* Retells a call plan in the public API's terms: byte ranges and the names of registers. */
#include "tenon/abi.h"

#include "abi/plan.h"
#include "types/processor.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NAME = 24 };

static const char *const convention_names[] = {
    [CONVENTION_X86_64_SYSV] = "x86-64 System V", [CONVENTION_WIN64] = "Microsoft x64",
    [CONVENTION_I386_SYSV] = "i386 System V",     [CONVENTION_AAPCS64] = "AAPCS64",
    [CONVENTION_APPLE_ARM64] = "Apple arm64",     [CONVENTION_AAPCS_VFP] = "AAPCS-VFP",
    [CONVENTION_RISCV_LP64D] = "RISC-V LP64D",    [CONVENTION_S390X] = "s390x ELF",
    [CONVENTION_WASM] = "WebAssembly Basic C",    [CONVENTION_AAPCS] = "AAPCS",
};

/* Collects the pieces of one value. */
typedef struct Router {
    tn_context *cx;
    bool is_result;
    tn_piece *pieces;
    uint32_t count;
} Router;

static void name_x86_register(char *name, AbiLocation at, uint64_t size, bool is_64_bit) {
    static const char *const stems[] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di", "8", "9"};
    if (at.bank == BANK_INTEGER)
        snprintf(name, MAX_NAME, "%c%s", is_64_bit ? 'r' : 'e', stems[at.number]);
    else if (at.bank == BANK_X87)
        snprintf(name, MAX_NAME, "st%u", at.number);
    else
        snprintf(name, MAX_NAME, "%cmm%u", size <= 16 ? 'x' : size <= 32 ? 'y' : 'z', at.number);
}

/* ARM's float registers are numbered as singles, and named for the size they are used at. */
static void name_arm_register(char *name, AbiLocation at, uint64_t size) {
    if (at.bank == BANK_INTEGER)
        snprintf(name, MAX_NAME, "r%u", at.number);
    else if (size <= 4)
        snprintf(name, MAX_NAME, "s%u", at.number);
    else if (size <= 8)
        snprintf(name, MAX_NAME, "d%u", at.number / 2);
    else
        snprintf(name, MAX_NAME, "q%u", at.number / 4);
}

static void name_register(const Router *router, char *name, AbiLocation at, uint64_t size) {
    bool is_integer = at.bank == BANK_INTEGER;
    switch (router->cx->target->architecture) {
    case ARCH_X86_64: name_x86_register(name, at, size, true); break;
    case ARCH_I686: name_x86_register(name, at, size, false); break;
    case ARCH_AARCH64: snprintf(name, MAX_NAME, is_integer ? "x%u" : "v%u", at.number); break;
    case ARCH_ARM: name_arm_register(name, at, size); break;
    case ARCH_RISCV64: snprintf(name, MAX_NAME, is_integer ? "a%u" : "fa%u", at.number - 10); break;
    case ARCH_S390X: snprintf(name, MAX_NAME, is_integer ? "r%u" : "f%u", at.number); break;
    case ARCH_WASM32:
        if (router->is_result)
            snprintf(name, MAX_NAME, "result");
        else
            snprintf(name, MAX_NAME, "param%u", at.number);
        break;
    }
}

/* Bytes that follow others on the stack join their piece. */
static bool continues_last(const Router *router, AbiLocation at, uint64_t offset) {
    if (router->count == 0 || at.bank != BANK_STACK) return false;
    const tn_piece *last = &router->pieces[router->count - 1];
    return last->kind == TN_PIECE_STACK && last->offset + last->size == offset &&
           last->stack_offset + last->size == at.number;
}

static void add_piece(Router *router, AbiLocation at, uint64_t offset, uint64_t size) {
    if (continues_last(router, at, offset)) {
        router->pieces[router->count - 1].size += size;
        return;
    }
    char name[MAX_NAME];
    tn_piece *piece = &router->pieces[router->count++];
    *piece = (tn_piece){.offset = offset, .size = size};
    if (at.bank == BANK_STACK) {
        piece->kind = TN_PIECE_STACK;
        piece->stack_offset = at.number;
        snprintf(name, MAX_NAME, "stack+%u", at.number);
    } else {
        piece->kind = at.bank == BANK_INTEGER ? TN_PIECE_INTEGER_REGISTER : TN_PIECE_FLOAT_REGISTER;
        name_register(router, name, at, size);
    }
    piece->name = arena_string(&router->cx->arena, name, strlen(name));
}

/* On ARM a long value fills the rest of r0 to r3 and goes on at the bottom of the stack. */
static void add_arm_words(Router *router, uint32_t first, uint64_t offset, uint64_t end) {
    for (; first < 4 && offset < end; first++, offset += 4)
        add_piece(router, (AbiLocation){BANK_INTEGER, first}, offset, min_u64(end - offset, 4));
    if (offset < end) add_piece(router, (AbiLocation){BANK_STACK, 0}, offset, end - offset);
}

/* The bytes of `part` up to `end`. */
static void add_pieces(Router *router, const AbiPart *part, uint64_t end) {
    const Target *target = router->cx->target;
    if (target->architecture == ARCH_ARM && part->location.bank == BANK_INTEGER) {
        add_arm_words(router, part->location.number, part->offset, end);
        return;
    }
    /* Of a vector that LLVM must cut up, only the first register is known. */
    uint32_t width = target_vector_width(target, router->cx->cpu, router->cx->features);
    if (part->location.bank == BANK_FLOAT && end - part->offset > width) end = part->offset + width;
    uint64_t middle = end;
    if (part->second.bank) middle = min_u64(end, part->offset + machine_size(part->type, 4) / 2);
    add_piece(router, part->location, part->offset, middle - part->offset);
    if (middle < end) add_piece(router, part->second, middle, end - middle);
}

/* Tenon's own convention extends a narrow integer by giving it a wider part. */
static tn_extension extension_of(const AbiValue *value, const AbiPart *part) {
    const Type *type = value->type;
    bool is_widened = type->form == FORM_SCALAR && machine_is_integer_or_bool(type->machine) &&
                      machine_is_narrower(type->machine, MACHINE_I32) && part->type == MACHINE_I32;
    if (is_widened) return type->is_signed ? TN_EXTEND_SIGN : TN_EXTEND_ZERO;
    return (tn_extension)part->extension;
}

static void add_value(Router *router, const AbiValue *value, const AbiPart *parts) {
    uint32_t pointer_size = router->cx->target->facts.pointer_size;
    for (const AbiPart *part = parts; part < parts + value->part_count; part++) {
        uint64_t end = value->type->size;
        if (value->passing == PASS_DIRECT)
            end = min_u64(end, part->offset + machine_size(part->type, pointer_size));
        add_pieces(router, part, end);
    }
    router->pieces[0].extension = extension_of(value, parts);
}

static tn_route route(tn_context *cx, const AbiValue *value, const AbiPart *parts, bool is_result) {
    enum { MAX_SPLIT = 5 }; /* the pieces of one part: four registers and the stack */
    tn_route route = {.type = type_handle(cx, value->type)};
    if (value->passing == PASS_NOTHING) return route;
    Router router = {cx, is_result,
                     ARENA_ARRAY(&cx->arena, tn_piece, value->part_count + MAX_SPLIT), 0};
    if (!router.pieces) return route;
    parts += value->first_part;
    if (value->passing == PASS_INDIRECT || value->passing == PASS_BORROWED ||
        parts->is_behind_address) {
        route.passing = value->passing == PASS_BORROWED ? TN_PASS_BORROWED : TN_PASS_INDIRECT;
        router.is_result = false;
        add_piece(&router, parts->location, 0, cx->target->facts.pointer_size);
    } else {
        route.passing = TN_PASS_DIRECT;
        add_value(&router, value, parts);
    }
    route.pieces = router.pieces;
    route.piece_count = router.count;
    return route;
}

static const tn_call_routes *route_call(tn_context *cx, const AbiPlan *plan) {
    tn_call_routes *routes = ARENA_NEW(&cx->arena, tn_call_routes);
    tn_route *params = ARENA_ARRAY(&cx->arena, tn_route, plan->param_count + 1);
    if (!routes || !params) return NULL;
    for (uint32_t index = 0; index < plan->param_count; index++)
        params[index] = route(cx, &plan->params[index], plan->parts, false);
    bool is_direct = plan->result.passing == PASS_DIRECT;
    *routes = (tn_call_routes){
        .convention = plan->is_tenon ? "Tenon" : convention_names[cx->target->convention],
        .result = route(cx, &plan->result, is_direct ? plan->result_parts : plan->parts, true),
        .params = params,
        .param_count = plan->param_count,
        .stack_size = plan->stack_size,
    };
    return cx->site->failed ? NULL : routes;
}

static const AbiPlan *plan_with_tail(tn_context *cx, Type *signature, const tn_type *tail,
                                     size_t count) {
    if (!(signature->flags & TN_SIGNATURE_VARIADIC)) {
        context_fail(cx, TN_ERROR_ARGUMENT, "%s is not variadic, so it has no tail",
                     type_name(cx, signature));
        return NULL;
    }
    if (!tail || count > UINT16_MAX) {
        context_fail(cx, TN_ERROR_ARGUMENT, "the tail is missing, or has more than %d types",
                     UINT16_MAX);
        return NULL;
    }
    Type **types = ARENA_ARRAY(&cx->arena, Type *, count);
    for (size_t index = 0; types && index < count; index++)
        if (!(types[index] = type_from_handle(cx, tail[index]))) return NULL;
    return types ? abi_plan_variadic(cx, signature, types, (uint32_t)count) : NULL;
}

const tn_call_routes *tn_routes_of(tn_context *cx, tn_type signature, const tn_type *tail,
                                   size_t tail_count) {
    Type *type = context_enter(cx, "tn_routes_of") ? type_from_handle(cx, signature) : NULL;
    if (!type || !context_check_processor(cx)) return NULL;
    if (type->kind != TN_KIND_FUNCTION) {
        context_fail(cx, TN_ERROR_TYPE, "%s is not a function type", type_name(cx, type));
        return NULL;
    }
    if (type->flags & TN_SIGNATURE_TAIL) {
        context_fail(cx, TN_ERROR_ARGUMENT,
                     "%s has no routes to publish: only generated code can call it",
                     type_name(cx, type));
        return NULL;
    }
    const AbiPlan *plan =
        tail_count ? plan_with_tail(cx, type, tail, tail_count) : abi_plan(cx, type);
    return plan ? route_call(cx, plan) : NULL;
}
