/* Joins two modules as a linker joins two objects.
 *
 * The other module is first transcribed into the arena of this one, as the guest. Each of its
 * symbols is then judged, which is all that can fail but memory; then given a home; and last its
 * definition is renumbered where it lies, and handed over. */
#include "ir/linkage.h"
#include "ir/symbol.h"
#include "saved/saved.h"
#include "tenon/saved.h"
#include "types/likeness.h"

/* ---- Handing a definition over ---- */

/* A call that had its callee's own plan still has, for an optimiser goes by that. */
static void adopt_body(tn_module *m, Symbol *to, const tn_module *source, IrFunction *body,
                       const SymbolId *homes) {
    IrInstruction *all = (IrInstruction *)body->instructions;
    for (uint32_t i = 0; i < body->call_count; i++) {
        IrCall *call = (IrCall *)&body->calls[i];
        if (all[call->callee].op != IR_SYMBOL) continue;
        const Symbol *callee = module_symbol(source, all[call->callee].a);
        const AbiPlan *plan = module_symbol(m, homes[callee->id])->type->plan;
        if (plan && call->plan == callee->type->plan && plans_are_alike(plan, call->plan))
            call->plan = plan;
    }
    for (IrRef ref = 0; ref < body->instruction_count; ref++)
        if (ir_operations[all[ref].op].operands[0] == OPERAND_SYMBOL)
            all[ref].a = homes[all[ref].a];
    body->symbol = to->id;
    body->plan = to->type->plan;
    module_define_function(m, to, body);
}

static void adopt_value(tn_module *m, Symbol *to, Constant *value, const SymbolId *homes) {
    for (uint32_t i = 0; i < value->relocation_count; i++)
        ((Relocation *)value->relocations)[i].symbol = homes[value->relocations[i].symbol];
    if (value->literal) value->literal = to->id;
    module_define_global(m, to, value);
}

void module_adopt(tn_module *m, Symbol *to, const tn_module *source, const Symbol *from,
                  const SymbolId *homes) {
    m->has_thread_locals |= source->has_thread_locals;
    m->has_machine_code |= source->has_machine_code;
    if (from->body)
        adopt_body(m, to, source, (IrFunction *)from->body, homes);
    else
        adopt_value(m, to, (Constant *)from->value, homes);
}

void symbol_take_traits(Symbol *to, const Symbol *from) {
    Symbol own = *to;
    *to = *from;
    to->id = own.id;
    to->name = own.name;
    to->type = own.type;
    to->spelling = own.type == from->type ? from->spelling : own.spelling;
    to->use_count = own.use_count;
    to->builder = own.builder;
    to->state = SYMBOL_DECLARED;
    to->body = NULL;
    to->value = NULL;
    to->storage = NULL;
    to->aliased = to->public_alias = to->chosen_group = to->group = 0;
    if (!own.name) to->linkage = TN_LINKAGE_INTERNAL;
}

/* ---- Judging ---- */

typedef enum Verdict {
    VERDICT_NEW,     /* it gets a symbol of its own */
    VERDICT_REFERS,  /* it is an import of what the module has */
    VERDICT_WINS,    /* its namesake takes its definition */
    VERDICT_YIELDS,  /* and its definition stays, without a name */
    VERDICT_DROPPED, /* with its group, which the module has already */
} Verdict;

typedef struct Joiner {
    tn_module *m, *guest;
    tn_context *cx;
    Arena scratch;
    /* By the guest's SymbolIds. `holders` get the definitions, where `homes` get the references. */
    uint8_t *verdicts;
    SymbolId *homes, *holders;
    bool *is_aliased;
    bool *has_yielded; /* by the guest's groups */
    Map displaced;     /* a symbol of the module, to the one that has its former definition */
} Joiner;

static bool has_definition(const Symbol *symbol) {
    return symbol->state != SYMBOL_DECLARED && symbol->state != SYMBOL_DROPPED;
}

static Symbol *namesake_of(const Joiner *j, const Symbol *symbol) {
    if (symbol->is_support) return module_find_support(j->m, symbol->name);
    Symbol *namesake = symbol_is_internal(symbol) ? NULL : module_find_symbol(j->m, symbol->name);
    return namesake && !symbol_is_internal(namesake) ? namesake : NULL;
}

static void find_yielding_groups(Joiner *j) {
    for (SymbolId id = 1; j->guest->groups && id < j->m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(j->m, id);
        const char *group = symbol->chosen_group ? module_group_name(j->m, symbol->chosen_group)
                            : symbol->linkage == TN_LINKAGE_DISCARDABLE ? symbol->name
                                                                        : NULL;
        Name same = group ? intern_find(j->guest->groups, group, strlen(group)) : 0;
        if (same && has_definition(symbol)) j->has_yielded[same] = true;
    }
}

static bool is_plain_array(const Type *type) {
    return type->kind == TN_KIND_ARRAY && !type->callbacks && !type->param_count;
}

static bool is_incomplete(const Symbol *global) {
    const Type *type = global->type;
    return !has_definition(global) &&
           (type->kind == TN_KIND_OPAQUE || (is_plain_array(type) && type->length == 0));
}

/* LLVM's IR has no better type for most variables. */
static bool is_bytes(const Joiner *j, const Symbol *global) {
    return is_plain_array(global->type) && global->type->child == j->cx->byte_type;
}

static bool is_large_enough(const Symbol *definition, const Symbol *other) {
    return !has_definition(definition) || definition->type->size >= other->type->size;
}

/* Whether two globals are one whatever their types' structure. */
static bool agree_loosely(const Joiner *j, const Symbol *own, const Symbol *guest) {
    if (is_incomplete(own) || is_incomplete(guest)) return true;
    if (own->linkage == TN_LINKAGE_COMMON && guest->linkage == TN_LINKAGE_COMMON) return true;
    return (is_bytes(j, own) || is_bytes(j, guest)) && type_lay_out(j->cx, own->type) &&
           type_lay_out(j->cx, guest->type) && is_large_enough(own, guest) &&
           is_large_enough(guest, own);
}

static bool check_agreement(Joiner *j, Symbol *own, const Symbol *guest) {
    if (own->kind != guest->kind || own->is_thread_local != guest->is_thread_local)
        return context_fail(j->cx, TN_ERROR_SYMBOL, "'%s' is %s in only one of the modules",
                            own->name, own->kind != guest->kind ? "a function" : "thread-local");
    if (own->type == guest->type || agree_loosely(j, own, guest)) return true;
    if (!type_check_like(j->cx, own->type, guest->type, own->name, "declared")) return false;
    if (guest->value) return type_lay_out(j->cx, own->type);
    return !guest->body || (abi_plan(j->cx, own->type) &&
                            (plans_are_alike(own->type->plan, guest->body->plan) ||
                             context_fail(j->cx, TN_ERROR_TYPE,
                                          "'%s' is called in two different ways", own->name)));
}

/* As in ELF, a common variable beats a weak one. */
static int strength_of(const Symbol *symbol) {
    if (!has_definition(symbol)) return 0;
    if (symbol->linkage == TN_LINKAGE_COMMON) return 2;
    return linkage_yields(symbol->linkage) ? 1 : 3;
}

static bool beats(const Symbol *guest, const Symbol *own) {
    if (guest->linkage == TN_LINKAGE_COMMON && own->linkage == TN_LINKAGE_COMMON && own->value)
        return guest->type->size > own->type->size;
    return strength_of(guest) > strength_of(own);
}

static bool judge_definitions(Joiner *j, const Symbol *own, const Symbol *guest) {
    bool has_yielded = j->has_yielded[symbol_definition(j->guest, guest)->group];
    bool wins = beats(guest, own) && !(has_yielded && has_definition(own));
    bool is_needed = guest->state == SYMBOL_DEFINED && (!has_yielded || j->is_aliased[guest->id]) &&
                     guest->linkage != TN_LINKAGE_COMMON;
    j->verdicts[guest->id] = wins ? VERDICT_WINS : is_needed ? VERDICT_YIELDS : VERDICT_DROPPED;
    if (wins && (own->state == SYMBOL_BUILDING || own->state == SYMBOL_FAILED))
        return context_fail(j->cx, TN_ERROR_STATE, "'%s' is still being built", own->name);
    return has_yielded || linkage_yields(guest->linkage) || wins ||
           context_fail(j->cx, TN_ERROR_SYMBOL, "duplicate symbol '%s': both modules define it",
                        own->name);
}

static bool judge(Joiner *j, const Symbol *guest) {
    Symbol *own = namesake_of(j, guest);
    if (!own) {
        bool is_listed = guest->value && guest->section && symbol_is_internal(guest);
        if (is_listed && guest->use_count == 0 && j->has_yielded[guest->group])
            j->verdicts[guest->id] = VERDICT_DROPPED;
        return true;
    }
    j->homes[guest->id] = own->id;
    j->verdicts[guest->id] = VERDICT_REFERS;
    if (guest->is_support || (symbol_is_import(guest) && guest->use_count == 0)) return true;
    j->cx->site->location = guest->location;
    return check_agreement(j, own, guest) &&
           (symbol_is_import(guest) || judge_definitions(j, own, guest));
}

/* ---- Giving homes ---- */

static void take_group(Joiner *j, Symbol *to, const Symbol *guest) {
    if (!guest->chosen_group) return;
    OuterCall outer = outer_call(j->cx);
    tn_set_group(j->m, symbol_handle(j->m, to), module_group_name(j->guest, guest->chosen_group));
    outer_call_resume(&outer, false);
}

/* An internal name goes to the debugger, so that it is in nobody's way. */
static SymbolId add_like(Joiner *j, const Symbol *guest, bool is_named) {
    tn_module *m = j->m;
    Symbol *in_the_way = is_named && !guest->is_support ? module_find_symbol(m, guest->name) : NULL;
    if (in_the_way) module_take_name(m, in_the_way);
    Symbol *added =
        guest->is_support
            ? module_support(m, guest->kind, guest->name, guest->type)
            : module_add_symbol(m, guest->kind, is_named ? guest->name : NULL, guest->type);
    if (!added) return 0;
    symbol_take_traits(added, guest);
    if (guest->name && !added->name && !added->source_name)
        added->source_name = arena_string(&m->arena, guest->name, strlen(guest->name));
    if (guest->state == SYMBOL_DROPPED) added->state = SYMBOL_DROPPED;
    if (!j->has_yielded[guest->group]) take_group(j, added, guest);
    return added->id;
}

/* Its aliases, and the calls through them, keep what it was. */
static void displace(Joiner *j, Symbol *own) {
    if (own->state == SYMBOL_ALIAS) module_symbol(j->m, own->aliased)->use_count--;
    if (own->state != SYMBOL_DEFINED || own->linkage == TN_LINKAGE_COMMON) return;
    IrFunction *body = own->body ? arena_copy(&j->m->arena, own->body, sizeof *body) : NULL;
    Symbol *holder = module_add_symbol(j->m, own->kind, NULL, own->type);
    if (!holder || (own->body && !body)) return;
    symbol_take_traits(holder, own);
    if (!holder->source_name) holder->source_name = own->name;
    if (body) body->symbol = holder->id;
    holder->state = SYMBOL_DEFINED;
    holder->body = body;
    holder->value = own->value;
    holder->storage = own->storage;
    map_put(&j->cx->heap, &j->displaced, own->id, holder->id);
}

static tn_visibility narrower(tn_visibility a, tn_visibility b) {
    return a == TN_VISIBILITY_HIDDEN || b == TN_VISIBILITY_DEFAULT ? a : b;
}

static void merge(Joiner *j, Symbol *own, const Symbol *guest, bool guest_wins) {
    tn_visibility visibility = narrower(own->visibility, guest->visibility);
    uint32_t alignment = (uint32_t)max_u64(own->alignment, guest->alignment);
    if (own->linkage == TN_LINKAGE_COMMON && guest->linkage == TN_LINKAGE_COMMON)
        alignment =
            (uint32_t)max_u64(alignment, max_u64(own->type->alignment, guest->type->alignment));
    bool is_kept = own->is_kept || guest->is_kept;
    if (guest_wins) {
        bool takes_type = agree_loosely(j, own, guest);
        displace(j, own);
        if (takes_type) own->type = guest->type;
        symbol_take_traits(own, guest);
        take_group(j, own, guest);
    } else if (!has_definition(own)) {
        own->is_const &= guest->is_const;
        if (guest->linkage != TN_LINKAGE_WEAK) own->linkage = TN_LINKAGE_EXTERNAL;
    }
    own->visibility = visibility;
    own->alignment = alignment;
    own->is_kept = is_kept;
}

static void give_home(Joiner *j, const Symbol *guest) {
    SymbolId id = guest->id;
    Verdict verdict = j->verdicts[id];
    if (verdict == VERDICT_NEW)
        j->homes[id] = add_like(j, guest, !symbol_is_internal(guest));
    else if (j->homes[id] && (guest->use_count > 0 || !symbol_is_import(guest)))
        merge(j, module_symbol(j->m, j->homes[id]), guest, verdict == VERDICT_WINS);
    if (verdict == VERDICT_NEW || verdict == VERDICT_WINS) j->holders[id] = j->homes[id];
    if (verdict == VERDICT_YIELDS) j->holders[id] = add_like(j, guest, false);
}

static void follow_displaced(Joiner *j) {
    for (SymbolId id = 1; j->displaced.count && id < j->m->symbols.count; id++) {
        Symbol *alias = module_symbol(j->m, id);
        SymbolId holder = (SymbolId)map_get(&j->displaced, alias->aliased);
        if (alias->state != SYMBOL_ALIAS || !holder) continue;
        module_symbol(j->m, alias->aliased)->use_count--;
        module_symbol(j->m, alias->aliased = holder)->use_count++;
    }
}

static void hand_over(Joiner *j, const Symbol *guest) {
    if (!j->holders[guest->id] || symbol_is_import(guest)) return;
    Symbol *holder = module_symbol(j->m, j->holders[guest->id]);
    if (guest->state == SYMBOL_DEFINED) {
        module_adopt(j->m, holder, j->guest, guest, j->homes);
        return;
    }
    holder->state = SYMBOL_ALIAS;
    holder->aliased = j->holders[guest->aliased];
    module_symbol(j->m, holder->aliased)->use_count++;
}

/* ---- The whole ---- */

static bool start(Joiner *j) {
    uint32_t count = j->guest->symbols.count;
    j->verdicts = ARENA_ARRAY(&j->scratch, uint8_t, count);
    j->homes = ARENA_ARRAY(&j->scratch, SymbolId, count);
    j->holders = ARENA_ARRAY(&j->scratch, SymbolId, count);
    j->is_aliased = ARENA_ARRAY(&j->scratch, bool, count);
    j->has_yielded = ARENA_ARRAY(&j->scratch, bool, module_group_count(j->guest) + 1);
    if (j->cx->error.code) return false;
    for (SymbolId id = 1; id < count; id++)
        j->is_aliased[module_symbol(j->guest, id)->aliased] = true;
    find_yielding_groups(j);
    return true;
}

static bool join(Joiner *j) {
    const tn_module *guest = j->guest;
    const tn_error *error = &j->cx->error;
    for (SymbolId id = 1; id < guest->symbols.count; id++)
        if (!judge(j, module_symbol(guest, id))) return false;
    j->cx->site->location = (tn_location){0};

    /* What other threads take for settled may change from here on. */
    if (j->m->on_sealed) j->m->forget_sealed(j->m->listener.state);
    for (SymbolId id = 1; id < guest->symbols.count && !error->code; id++)
        give_home(j, module_symbol(guest, id));
    follow_displaced(j);
    for (SymbolId id = 1; id < guest->symbols.count && !error->code; id++)
        hand_over(j, module_symbol(guest, id));
    return !error->code;
}

static bool check_other(tn_module *m, tn_module *other) {
    if (!other || other == m)
        return context_fail(m->cx, TN_ERROR_HANDLE, "the other module is %s",
                            other ? "the same one" : "null");
    if (m->cx->error.code || !module_require_bodies(m, "joining")) return false;
    if (other->cx == m->cx) return module_check(other);
    return tn_module_check(other) || context_fail(m->cx, other->cx->error.code, "in '%s': %s",
                                                  other->name, other->cx->error.text);
}

bool tn_module_join(tn_module *m, tn_module *other) {
    if (!module_enter(m, __func__) || !check_other(m, other)) return false;
    Encoding encoding = {.shares_types = other->cx == m->cx, .omits_alias_classes = true};
    Joiner j = {m, module_transcribe(m->cx, other, encoding, &m->arena), m->cx,
                .scratch.heap = &m->cx->heap};
    bool is_joined = j.guest && module_check(j.guest) && start(&j) && join(&j);
    map_free(&m->cx->heap, &j.displaced);
    arena_free(&j.scratch);
    tn_module_release(j.guest);
    return is_joined;
}
