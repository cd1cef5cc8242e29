/* Scopes: declaring names, finding what they mean, and noticing those that go unused. */
#include "lang/syntax/resolver.h"

static const char *const KIND_NAMES[] = {
    [MEANING_MEMBER] = "declaration",      [MEANING_PARAMETER] = "function parameter",
    [MEANING_CONSTANT] = "local constant", [MEANING_VARIABLE] = "local variable",
    [MEANING_CAPTURE] = "capture",         [MEANING_PROTOTYPE] = "function parameter",
};

static const char *text(const Resolver *r, Name name) {
    return name_text(r->syntax, name);
}

static void check_use(Resolver *r, const Meaning *local) {
    const char *kind = KIND_NAMES[local->kind];
    if (local->is_excused) return;
    if (!local->used_at && !local->discarded_at) {
        report_error(r->syntax, local->at, "unused %s", kind);
    } else if (local->used_at && local->discarded_at) {
        report_error(r->syntax, local->discarded_at, "pointless discard of %s", kind);
        report_note(r->syntax, local->used_at, "used here");
    } else if (local->kind == MEANING_VARIABLE && !local->mutated_at) {
        report_error(r->syntax, local->at, "local variable is never mutated");
        report_note(r->syntax, local->at, "consider using 'const'");
    } else {
        return;
    }
    /* Analysis can go on, except that a needless capture is often one of the wrong kind too. */
    r->settled_errors += local->kind != MEANING_CAPTURE;
}

void scope_close(Resolver *r, ScopeMark mark) {
    for (; r->latest != mark.latest; r->latest = r->latest->earlier) {
        if (r->latest->kind != MEANING_MEMBER && r->latest->kind != MEANING_PROTOTYPE)
            check_use(r, r->latest);
        r->syntax->meanings.items[r->latest->name] = r->latest->hidden;
    }
    if (r->syntax->scopes.next != mark.memory.next) arena_rewind(&r->syntax->scopes, mark.memory);
}

void scope_abandon(Resolver *r, ScopeMark mark) {
    for (; r->latest != mark.latest; r->latest = r->latest->earlier)
        r->syntax->meanings.items[r->latest->name] = r->latest->hidden;
    arena_rewind(&r->syntax->scopes, mark.memory);
    for (Meaning *meaning = r->latest; meaning; meaning = meaning->earlier)
        meaning->is_excused = true;
}

static bool is_primitive(const Resolver *r, Name name) {
    if (name <= LAST_PRIMITIVE) return true;
    const char *letters = text(r, name);
    if ((letters[0] != 'u' && letters[0] != 'i') || letters[1] < '0' || letters[1] > '9')
        return false;
    return letters[1 + strspn(letters + 1, "0123456789")] == '\0';
}

static Meaning *push_meaning(Resolver *r, const Binding *binding, MeaningKind kind, uint32_t level,
                             uint32_t index) {
    Meaning **innermost = &r->syntax->meanings.items[binding->name];
    Meaning *meaning = arena_allocate(&r->syntax->scopes, sizeof *meaning);
    *meaning = (Meaning){*innermost, r->latest, binding->name, binding->at,
                         kind,       level,     index,         .captor = NULL};
    return r->latest = *innermost = meaning;
}

void recall_members(Resolver *r, const Container *container, uint32_t level, Name name) {
    if (container->outer) recall_members(r, container->outer, level - 1, name);
    uint32_t found = find_member(r->syntax, container, name);
    if (found) push_meaning(r, &(Binding){.name = name}, MEANING_MEMBER, level, found - 1);
}

static Meaning *add_meaning(Resolver *r, const Binding *binding, MeaningKind kind, uint32_t index) {
    if (kind != MEANING_PROTOTYPE && !binding->is_quoted && is_primitive(r, binding->name)) {
        report_error(r->syntax, binding->at, "name shadows primitive '%s'", text(r, binding->name));
        report_note(r->syntax, binding->at, "consider using @\"%s\" to disambiguate",
                    text(r, binding->name));
        r->settled_errors++;
    }
    meaning_of(r, binding->name); /* which it will hide */
    return push_meaning(r, binding, kind, r->level, index);
}

static void report_shadowing(Resolver *r, const Meaning *meaning) {
    const Meaning *hidden = meaning->hidden;
    const char *kind = KIND_NAMES[meaning->kind], *name = text(r, meaning->name);
    if (hidden->kind == MEANING_MEMBER) {
        report_error(r->syntax, meaning->at, "%s shadows declaration of '%s'", kind, name);
        report_note(r->syntax, hidden->at, "declared here");
        return;
    }
    if (hidden->kind == meaning->kind && hidden->level == meaning->level)
        report_error(r->syntax, meaning->at, "redeclaration of %s '%s'", kind, name);
    else
        report_error(r->syntax, meaning->at, "%s '%s' shadows %s from outer scope", kind, name,
                     KIND_NAMES[hidden->kind]);
    report_note(r->syntax, hidden->at, "previous declaration here");
}

void declare_local(Resolver *r, Binding *binding, MeaningKind kind) {
    if (!binding->name) return;
    binding->slot = r->activation.slot_count++;
    if (binding->name == NAME_DISCARD && !binding->is_quoted) {
        if (kind == MEANING_CONSTANT || kind == MEANING_VARIABLE)
            report_error(r->syntax, binding->at, "'_' used as an identifier without @\"_\" syntax");
        if (binding->by_pointer)
            report_error(r->syntax, binding->at, "pointer modifier invalid on discard");
        return;
    }
    Meaning *meaning = add_meaning(r, binding, kind, binding->slot);
    meaning->binding = binding;
    if (!meaning->hidden) return;
    report_shadowing(r, meaning);
    give_up(r->syntax); /* which of the two a use means is unknown, so more errors would mislead */
}

void declare_member(Resolver *r, const Binding *binding, uint32_t index) {
    Meaning *meaning = add_meaning(r, binding, MEANING_MEMBER, index), *hidden = meaning->hidden;
    if (!hidden) return;
    if (hidden->kind != MEANING_MEMBER) {
        report_shadowing(r, meaning);
        give_up(r->syntax);
    }
    if (hidden->level != meaning->level) return;
    report_error(r->syntax, hidden->at, "duplicate %s member name '%s'",
                 text(r, r->enclosure->container->keyword), text(r, meaning->name));
    report_note(r->syntax, meaning->at, "duplicate name here");
    give_up(r->syntax);
}

/* The container that stands directly in the local's own frame captures it for all within. */
static uint32_t capture(Resolver *r, Meaning *local) {
    Enclosure *enclosure = r->enclosure;
    for (uint32_t level = r->level; level > local->level + 1; level--) enclosure = enclosure->outer;
    Container *container = enclosure->container;
    if (local->captor == container) return local->capture_index;
    if (container->capture_count == enclosure->capture_capacity) {
        enclosure->capture_capacity = 2 * enclosure->capture_capacity + 4;
        uint32_t *grown = ARENA_ARRAY(&r->syntax->arena, uint32_t, enclosure->capture_capacity);
        for (uint32_t i = 0; i < container->capture_count; i++) grown[i] = container->captures[i];
        container->captures = grown;
    }
    container->captures[container->capture_count] = local->index;
    local->captor = container;
    return local->capture_index = container->capture_count++;
}

static void resolve_member_name(Resolver *r, Word *identifier, const Meaning *member) {
    if (member->hidden) {
        report_error(r->syntax, identifier->node.at, "ambiguous reference");
        report_note(r->syntax, member->at, "declared here");
        report_note(r->syntax, member->hidden->at, "also declared here");
    }
    identifier->node.kind = NODE_DECLARED;
    identifier->node.detail = (uint16_t)(r->level - member->level);
}

void resolve_identifier(Resolver *r, Word *identifier, Use use) {
    Meaning *meaning = meaning_of(r, identifier->name);
    if (!meaning)
        syntax_fail(r->syntax, identifier->node.at, "use of undeclared identifier '%s'",
                    text(r, identifier->name));
    identifier->index = meaning->index;
    meaning->used_at = identifier->node.at;
    if (use != USE_VALUE) meaning->mutated_at = identifier->node.at;
    if (meaning->binding && meaning->binding->use < use) meaning->binding->use = (uint8_t)use;
    if (meaning->kind == MEANING_MEMBER) {
        resolve_member_name(r, identifier, meaning);
    } else if (meaning->level == r->level) {
        identifier->node.kind = NODE_LOCAL;
    } else {
        identifier->node.kind = NODE_CAPTURED;
        identifier->node.detail = (uint16_t)(r->level - meaning->level - 1);
        identifier->index = capture(r, meaning);
        /* A `var` that a type captures is accepted as it stands. */
        meaning->mutated_at = identifier->node.at;
    }
    if (meaning->parameter_uses) ++*meaning->parameter_uses;
}

void resolve_discarded(Resolver *r, Word *identifier) {
    Meaning *meaning = meaning_of(r, identifier->name);
    Position used_at = meaning ? meaning->used_at : 0;
    resolve_identifier(r, identifier, USE_VALUE);
    if (!meaning || (identifier->node.flags & NODE_IS_GROUPED)) return;
    meaning->used_at = used_at;
    meaning->discarded_at = identifier->node.at;
}
