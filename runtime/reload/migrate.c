/* A whole migration: finding the blocks, carrying each, and committing. */
#include "runtime/problem.h"
#include "runtime/reload/migration.h"
#include "runtime/reload/plan.h"
#include "tenon/guard.h"

#include <stdlib.h>

/* ---- The blocks ---- */

static void add_symbol(Migration *m, Block *block) {
    if (block->address && block->size && !tn_rt_blocks_add(&m->symbols, block))
        m->pile->has_failed = true;
}

static void add_variables(Migration *m) {
    const tn_table *from = m->diff->from->table, *to = m->diff->to->table;
    m->variables = PILE_ARRAY(m->pile, Block, from->variables.len);
    m->new_variables = PILE_ARRAY(m->pile, uint8_t *, to->variables.len);
    if (m->pile->has_failed) return;
    for (size_t i = 0; i < to->variables.len; i++)
        m->new_variables[i] = tn_rt_variable_address(&to->variables.ptr[i]);
    for (size_t i = 0; i < from->variables.len; i++) {
        const tn_table_variable *variable = &from->variables.ptr[i];
        m->variables[i] = (Block){NULL,
                                  tn_rt_variable_address(variable),
                                  variable->type->size,
                                  BLOCK_VARIABLE,
                                  variable->type,
                                  .entry = variable};
        add_symbol(m, &m->variables[i]);
    }
}

static void add_constants(Migration *m) {
    const Catalog *from = m->diff->from;
    Block *blocks = PILE_ARRAY(m->pile, Block, from->table->constants.len);
    for (size_t i = 0; blocks && i < from->table->constants.len; i++) {
        const tn_table_constant *old = &from->table->constants.ptr[i], *new = NULL;
        blocks[i] = (Block){
            NULL, (uint8_t *)old->address, old->size, BLOCK_CONSTANT, old->type, .entry = old};
        if (old->name)
            new = tn_rt_namesake(m->diff, &from->constants, &m->diff->to->constants, old->name);
        if (new) {
            blocks[i].pair = tn_rt_pair(m->diff, old->type, new->type);
            blocks[i].future = (uint8_t *)new->address;
        }
        add_symbol(m, &blocks[i]);
    }
    for (Orphan *orphan = m->library->orphans; orphan; orphan = orphan->next)
        add_symbol(m, &orphan->block);
}

/* An export is a callback too if its type allows, and may then have another name there. */
static void add_functions(Migration *m, const tn_table_function *functions, size_t count) {
    Block *blocks = PILE_ARRAY(m->pile, Block, count);
    for (size_t i = 0; blocks && i < count; i++) {
        uintptr_t address = (uintptr_t)functions[i].address;
        blocks[i] = (Block){NULL, (uint8_t *)address, 1, BLOCK_FUNCTION, .entry = &functions[i]};
        if (!tn_rt_block_at(&m->symbols, address)) add_symbol(m, &blocks[i]);
    }
}

/* An object whose layout stays is changed in place, and only if it has pointers. */
static bool place_object(Migration *m, tn_object *object, const Pair *pair) {
    Block *block = &object->block;
    block->pair = pair;
    if (pair->plan.is_verbatim) {
        block->future = block->address;
        if (!pair->plan.has_pointers) return true;
        block->draft = tn_rt_pile_take(m->pile, 1, block->size);
        if (block->draft) memcpy(block->draft, block->address, block->size);
    } else {
        block->future = block->draft =
            tn_rt_allocate_values(pair->to, object->count, 0, &object->next_allocation);
    }
    return block->draft;
}

/* A result in the walk is the pair of a type that some object has. */
static const Pair *object_pair(Migration *m, Walk *known, const tn_descriptor *type,
                               tn_problem *problem) {
    Visit *visit = tn_rt_walk_add(known, (Visit){.type = type});
    if (visit && visit->result) return visit->result;
    size_t planned = m->diff->pairs.count;
    Pair *pair = visit ? tn_rt_successor(m->diff, type) : NULL;
    if (pair) return tn_rt_make_plans(m->diff, planned, problem) ? visit->result = pair : NULL;
    if (!visit || m->pile->has_failed)
        tn_rt_fail_memory(problem);
    else
        tn_rt_fail(problem, TN_STATUS_CANNOT_MIGRATE,
                   "cannot carry over an object: the new version lacks or never uses its type, %s",
                   type->name);
    return NULL;
}

static bool place_objects(Migration *m, tn_problem *problem) {
    Walk known;
    tn_rt_walk_begin(&known);
    bool is_placed = true;
    for (tn_object *object = m->library->first_object; object && is_placed; object = object->next) {
        const Pair *pair = object_pair(m, &known, object->block.type, problem);
        is_placed = pair && (place_object(m, object, pair) || FAIL_FOR_MEMORY(problem));
    }
    tn_rt_walk_end(&known);
    return is_placed;
}

static bool find_blocks(Migration *m, tn_problem *problem) {
    const tn_table *table = m->diff->from->table;
    add_variables(m);
    add_constants(m);
    add_functions(m, table->callbacks.ptr, table->callbacks.len);
    add_functions(m, table->functions.ptr, table->functions.len);
    if (m->pile->has_failed) return FAIL_FOR_MEMORY(problem);
    return tn_rt_make_plans(m->diff, 0, problem) && place_objects(m, problem);
}

/* ---- Carrying ---- */

static bool is_stopped(const Migration *m) {
    return !m->is_repeated && (m->failures || m->pile->has_failed);
}

static void carry_variables(Migration *m) {
    const Pair *all = m->diff->variables;
    LIST_EACH(link, &all->additions)
    if (link->to.owner != all->to && !is_stopped(m))
        tn_rt_carry_link(m, link, NULL, m->new_variables[link->to.root], GROUND_VALUE);
    LIST_EACH(link, &all->links) {
        m->block = &m->variables[link->from.root];
        uint8_t *to = link->to.field ? m->new_variables[link->to.root] : NULL;
        /* The host has taken an exported variable over, and both versions use its own. */
        if (to != m->block->address && !is_stopped(m))
            tn_rt_carry_link(m, link, m->block->address, to, GROUND_VALUE);
    }
    if (!all->doubt || is_stopped(m)) return;
    tn_rt_refuse_value(m, "%s", all->doubt);
    tn_rt_failed_within(m, "the variables");
}

static void carry_object(Migration *m, tn_object *object) {
    const Block *block = m->block = &object->block;
    if (!block->draft || object->is_released) return;
    if (block->future == block->address && m->is_repeated)
        memcpy(block->draft, block->address, block->size);
    bool is_written = block->future == block->address || m->is_repeated;
    tn_rt_carry_items(m, block->pair, block->address, block->draft, object->count,
                      is_written ? GROUND_VALUE : GROUND_ZEROS);
    if (m->failures) tn_rt_failed_within(m, "an object, %s", block->type->name);
}

static bool carry_all(Migration *m) {
    m->member = NULL;
    carry_variables(m);
    for (tn_object *object = m->library->first_object; object && !is_stopped(m);
         object = object->next)
        carry_object(m, object);
    if (!is_stopped(m)) tn_rt_follow_pointers(m);
    return !is_stopped(m);
}

/* ---- Committing, which cannot fail ---- */

static bool is_cancelled(const Errand *errand) {
    return errand->block->kind == BLOCK_OBJECT && ((const tn_object *)errand->block)->is_released;
}

/* A witness must be given a whole value, so what points into the value points there too. */
static void stage(const Errand *take) {
    memcpy(take->from, take->to, take->size);
    for (size_t at = 0; at + sizeof(uintptr_t) <= take->size; at += sizeof(uintptr_t)) {
        uintptr_t word;
        memcpy(&word, take->from + at, sizeof word);
        if (word - (uintptr_t)take->to >= take->size) continue;
        word += (uintptr_t)take->from - (uintptr_t)take->to;
        memcpy(take->from + at, &word, sizeof word);
    }
}

static void run_errand(void *data) {
    const Errand *errand = data;
    if (errand->to) stage(errand);
    errand->witness(errand->to ? errand->to : errand->from, errand->from, NULL);
}

static void run_errands(const Errands *errands, tn_problem *problem) {
    tn_problem panic;
    LIST_EACH(errand, errands)
    if (!is_cancelled(errand) && tn_call_guarded(run_errand, errand, &panic) && problem)
        *problem = panic;
}

/* The former memory stays until the takes have run. */
static void move_objects(Migration *m) {
    tn_rt_blocks_clear(&m->library->objects);
    for (tn_object *object = m->library->first_object; object; object = object->next) {
        Block *block = &object->block;
        if (block->future != block->address) {
            void *former = object->allocation;
            object->allocation = object->next_allocation;
            object->next_allocation = former;
        } else if (block->draft && !object->is_released &&
                   memcmp(block->address, block->draft, block->size) != 0) {
            memcpy(block->address, block->draft, block->size);
        }
        block->address = block->future;
        block->type = block->pair->to;
        block->size = object->count * block->type->size;
        tn_rt_blocks_add(&m->library->objects, block);
    }
}

/* The old code destroys what is dropped, and may change other data as it does. */
static void commit(Migration *m, void (*switch_over)(void *data), void *data, tn_problem *problem) {
    run_errands(&m->destroys, problem);
    m->is_repeated = true;
    if (m->destroys.count) carry_all(m);
    move_objects(m);
    Orphan *former = m->library->orphans;
    m->library->orphans = m->orphans;
    m->orphans = former;
    switch_over(data);
    run_errands(&m->takes, problem);
}

static void tidy_up(Migration *m) {
    for (tn_object *object = m->library->first_object, *next; object; object = next) {
        next = object->next;
        free(object->next_allocation);
        object->next_allocation = object->block.draft = NULL;
        if (object->is_released) tn_rt_free_object(object);
    }
    tn_rt_free_orphans(m->orphans);
    tn_rt_blocks_free(&m->symbols);
    tn_rt_walk_end(&m->reached);
}

bool tn_rt_migrate(tn_reloadable *library, Diff *diff, void (*switch_over)(void *data), void *data,
                   tn_problem *problem) {
    Migration m = {library, diff, .pile = &diff->pile};
    tn_rt_walk_begin(&m.reached);
    library->is_reloading = true;
    bool is_found = find_blocks(&m, problem), is_carried = is_found && carry_all(&m);
    if (is_found && !is_carried) tn_rt_explain_refusal(&m, problem);
    if (is_carried) commit(&m, switch_over, data, problem);
    library->is_reloading = false;
    tidy_up(&m);
    return is_carried;
}
