/* Keeps code loaded for as long as anything can reach it, and a JIT for as long as its code. */
#include "host/program.h"
#include "jit/lend.h"

/* A sweep visits all loaded code, so it waits until one in this many pieces has been released. */
enum { SWEEP_RATIO = 16 };

/* Enough for the record and a few names. A JIT may hold a great many small pieces. */
enum { FIRST_CHUNK_SIZE = 896 };

struct tn_pin {
    tn_jit *jit;
    uint64_t number; /* from 1 */
    tn_pin *older, *newer;
};

tn_code *code_new(tn_jit *jit, tn_context *cx) {
    Arena arena = {.heap = &cx->heap, .first_chunk_size = FIRST_CHUNK_SIZE};
    tn_code *code = ARENA_NEW(&arena, tn_code);
    if (!code) return NULL;
    context_retain(cx);
    code->jit = jit;
    code->cx = cx;
    code->arena = arena;
    return code;
}

bool code_construct(tn_code *code) {
    code->startup.is_guarded = code->jit->guards_constructors;
    if (code->startup.constructors.count == 0) return true;
    tn_problem problem;
    OuterCall outer = outer_call(code->cx);
    if (!startup_construct(&code->startup, &problem))
        return context_fail(outer_call_resume(&outer, true), TN_ERROR_CALLBACK, "%s",
                            problem.message);
    code->constructing_thread = 0;
    return true;
}

/* ---- Needs ---- */

static bool add_need(tn_code *code, tn_code *other, Stub *stub) {
    Need *need = arena_copy(&code->arena, &(Need){other, stub, code->needs}, sizeof *need);
    if (need) code->needs = need;
    return need;
}

bool code_need(tn_code *code, tn_code *other) {
    if (!add_need(code, other, NULL)) return false;
    other->user_count++;
    return true;
}

static void leave_stub(tn_jit *jit, Stub *stub) {
    if (--stub->users > 0) return;
    if (stub->owner) stub->owner->stub_count--;
    stub_free(&jit->stubs, stub);
}

bool code_need_stub(tn_code *code, Stub *stub) {
    stub->users++;
    if (add_need(code, NULL, stub)) return true;
    leave_stub(code->jit, stub);
    return false;
}

void code_take_stub(tn_code *code, Stub *stub, void *body) {
    if (stub->owner) {
        stub->owner->stub_count--;
        stub->owner->left_at = code->jit->pin_count;
    }
    stub->owner = code;
    code->stub_count++;
    *stub->target = body;
}

static void drop_needs(const tn_code *code) {
    for (const Need *need = code->needs; need; need = need->next) {
        if (need->stub)
            leave_stub(code->jit, need->stub);
        else
            need->code->user_count--;
    }
}

/* ---- Coming and going ---- */

void code_withdraw_names(tn_code *code) {
    for (uint32_t i = 0; i < code->export_count; i++)
        names_remove(&code->jit->names, &code->exports[i]);
    if (code->version) names_remove(&code->jit->names, code->version);
}

void code_hold(tn_code *code) {
    tn_jit *jit = code->jit;
    code->is_held = true;
    code->next = jit->loaded;
    code->link = &jit->loaded;
    if (code->next) code->next->link = &code->next;
    jit->loaded = code;
    jit->loaded_count++;
    jit->held_count++;
}

static void take_out(tn_code *code) {
    if (code->next) code->next->link = code->link;
    *code->link = code->next;
    code->next = NULL;
    code->jit->loaded_count--;
    code->jit->awaited_count -= code->has_exit_handlers;
}

static void stop_tiers(tn_jit *jit, Tiering *tiering) {
    jit->finishing_count++;
    while (!tiering_stop(tiering)) tiers_await(jit);
    jit->finishing_count--;
}

/* They are chained by `next`, and join the `dead`. Each one's destructors may call any of the
 * others, and the JIT. */
static void unload(tn_jit *jit, tn_code *first, tn_code **dead) {
    for (tn_code *code = first; code; code = code->next) {
        if (!code->has_exit_handlers) continue;
        jit->finishing_count++;
        jit_unlock(jit);
        program_finish(code);
        jit_lock(jit);
        jit->finishing_count--;
    }
    for (const tn_code *code = first; jit->tiers && code; code = code->next)
        if (code->tiering) stop_tiers(jit, code->tiering);
    for (const tn_code *code = first; code; code = code->next) drop_needs(code);
    for (tn_code *code = first, *next; code; code = next) {
        next = code->next;
        if (code->tiering && !tiering_unload(code->tiering)) code->tiering = NULL;
        if (code->lender) tn_module_release(code->lender->module);
        image_free(&code->image, &jit->loader);
        code->next = *dead;
        *dead = code;
    }
}

/* This may be the end of a whole context, which other threads need not wait for. */
static void bury(tn_code *dead) {
    for (tn_code *next; dead; dead = next) {
        next = dead->next;
        if (dead->tiering) tiering_free(dead->tiering);
        tn_context *cx = dead->cx;
        Arena arena = dead->arena;
        arena_free(&arena);
        tn_context_release(cx);
    }
}

/* ---- Sweeping ---- */

/* A stub has no owner while its first body is being compiled. */
static void mark(tn_code *code, tn_code **to_scan) {
    if (!code || code->is_marked) return;
    code->is_marked = true;
    code->next_to_scan = *to_scan;
    *to_scan = code;
}

static bool is_pinned(const tn_code *code) {
    const tn_pin *oldest = code->jit->oldest_pin;
    return oldest && code->left_at >= oldest->number;
}

static void mark_reachable(tn_jit *jit) {
    tn_code *to_scan = NULL;
    jit->pinned_count = 0;
    for (tn_code *code = jit->loaded; code; code = code->next) {
        if (code->is_held || is_pinned(code)) mark(code, &to_scan);
        jit->pinned_count += !code->is_held && is_pinned(code);
    }
    while (to_scan) {
        const tn_code *code = to_scan;
        to_scan = code->next_to_scan;
        for (const Need *need = code->needs; need; need = need->next)
            mark(need->stub ? need->stub->owner : need->code, &to_scan);
    }
}

static void sweep(tn_jit *jit, tn_code **dead) {
    mark_reachable(jit);
    tn_code *unreached = NULL, **end = &unreached;
    for (tn_code *code = jit->loaded, *next; code; code = next) {
        next = code->next;
        if (code->is_marked) {
            code->is_marked = false;
        } else {
            take_out(code);
            *end = code;
            end = &code->next;
        }
    }
    jit->unswept_count = 0;
    unload(jit, unreached, dead);
}

/* A destructor does not wait. */
static bool is_sweep_due(const tn_jit *jit) {
    return jit->unswept_count > 0 && jit->loaded_count > jit->held_count &&
           (jit->held_count == 0 || jit->awaited_count > 0 ||
            jit->unswept_count >= jit->loaded_count / SWEEP_RATIO);
}

/* Ends a call that has let go of something, and drops the lock. While destructors run, what they
 * need is not marked, so sweeping is left to the call that is running them. */
static void tidy_and_unlock(tn_jit *jit, tn_code *dead) {
    while (jit->finishing_count == 0 && is_sweep_due(jit)) sweep(jit, &dead);
    bool is_over =
        jit->is_released && jit->loaded_count == 0 && jit->finishing_count == 0 && !jit->oldest_pin;
    jit_unlock(jit);
    bury(dead);
    if (is_over) jit_free(jit);
}

/* ---- Releasing ---- */

static void let_go(tn_code *code) {
    tn_jit *jit = code->jit;
    code_withdraw_names(code);
    code->is_held = code->is_kept = false;
    code->left_at = jit->pin_count;
    jit->held_count--;
    jit->unswept_count++;
    jit->awaited_count += code->has_exit_handlers;
}

static void release_and_unlock(tn_code *code, bool may_be_running) {
    tn_jit *jit = code->jit;
    tn_code *dead = NULL;
    let_go(code);
    if (code->user_count == 0 && code->stub_count == 0 && !(may_be_running && is_pinned(code))) {
        take_out(code);
        unload(jit, code, &dead);
    }
    tidy_and_unlock(jit, dead);
}

void code_discard(tn_code *code) {
    code->startup.destructors.count = 0;
    jit_lock(code->jit);
    release_and_unlock(code, false);
}

void tn_code_release(tn_code *code) {
    if (!code) return;
    jit_lock(code->jit);
    release_and_unlock(code, true);
}

void tn_code_keep(tn_code *code) {
    if (!code) return;
    jit_lock(code->jit);
    code->is_kept = true;
    if (code->jit->is_released)
        release_and_unlock(code, true);
    else
        jit_unlock(code->jit);
}

void tn_jit_release(tn_jit *jit) {
    if (!jit) return;
    if (jit->tiers) tiers_close(jit);
    jit_lock(jit);
    jit->is_released = true;
    for (tn_code *code = jit->loaded; code; code = code->next)
        if (code->is_kept) let_go(code);
    jit->unswept_count = jit->loaded_count;
    tidy_and_unlock(jit, NULL);
}

/* ---- Pins ---- */

tn_pin *tn_jit_pin(tn_jit *jit) {
    tn_pin *pin = jit ? heap_allocate(&jit->heap, sizeof *pin) : NULL;
    if (!pin) return NULL;
    jit_lock(jit);
    *pin = (tn_pin){jit, ++jit->pin_count, jit->newest_pin, NULL};
    *(pin->older ? &pin->older->newer : &jit->oldest_pin) = pin;
    jit->newest_pin = pin;
    jit_unlock(jit);
    return pin;
}

void tn_pin_release(tn_pin *pin) {
    if (!pin) return;
    tn_jit *jit = pin->jit;
    jit_lock(jit);
    *(pin->older ? &pin->older->newer : &jit->oldest_pin) = pin->newer;
    *(pin->newer ? &pin->newer->older : &jit->newest_pin) = pin->older;
    if (!pin->older) {
        jit->unswept_count += jit->pinned_count;
        jit->pinned_count = 0;
    }
    heap_free(&jit->heap, pin);
    tidy_and_unlock(jit, NULL);
}
