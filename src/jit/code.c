/* Keeps code loaded for as long as anything can reach it, and a JIT for as long as its code. */
#include "host/program.h"
#include "jit/jit.h"

/* A sweep visits all loaded code, so it waits until one in this many pieces has been released. */
enum { SWEEP_RATIO = 16 };

/* Enough for the record and a few names. A JIT may hold a great many small pieces. */
enum { FIRST_CHUNK_SIZE = 896 };

tn_code *code_new(tn_jit *jit) {
    Arena arena = {.heap = &jit->cx->heap, .first_chunk_size = FIRST_CHUNK_SIZE};
    tn_code *code = ARENA_NEW(&arena, tn_code);
    if (!code) return NULL;
    code->jit = jit;
    code->arena = arena;
    return code;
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
    if (stub->owner) stub->owner->stub_count--;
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

static void withdraw_names(tn_code *code) {
    for (uint32_t i = 0; i < code->export_count; i++)
        names_remove(&code->jit->names, &code->exports[i]);
    if (code->version) names_remove(&code->jit->names, code->version);
}

static void free_code(tn_code *code) {
    image_free(&code->image, &code->jit->loader);
    Arena arena = code->arena;
    arena_free(&arena);
}

void code_discard(tn_code *code) {
    if (code->has_exit_handlers) {
        code->startup.destructors.count = 0;
        program_finish(code);
    }
    withdraw_names(code);
    drop_needs(code);
    free_code(code);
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

/* They are chained by `next`. Each one's destructors may call any of the others. */
static void unload(tn_jit *jit, tn_code *first) {
    jit->finishing_depth++;
    for (tn_code *code = first; code; code = code->next)
        if (code->has_exit_handlers) program_finish(code);
    jit->finishing_depth--;
    for (const tn_code *code = first; code; code = code->next) drop_needs(code);
    for (tn_code *code = first, *next; code; code = next) {
        next = code->next;
        free_code(code);
    }
}

/* ---- Sweeping ---- */

static void mark(tn_code *code, tn_code **to_scan) {
    if (code->is_marked) return;
    code->is_marked = true;
    code->next_to_scan = *to_scan;
    *to_scan = code;
}

static void mark_reachable(tn_jit *jit) {
    tn_code *to_scan = NULL;
    for (tn_code *code = jit->loaded; code; code = code->next)
        if (code->is_held) mark(code, &to_scan);
    while (to_scan) {
        const tn_code *code = to_scan;
        to_scan = code->next_to_scan;
        for (const Need *need = code->needs; need; need = need->next)
            mark(need->stub ? need->stub->owner : need->code, &to_scan);
    }
}

static void sweep(tn_jit *jit) {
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
    unload(jit, unreached);
}

/* A destructor does not wait. */
static bool is_sweep_due(const tn_jit *jit) {
    return jit->unswept_count > 0 && jit->loaded_count > jit->held_count &&
           (jit->held_count == 0 || jit->awaited_count > 0 ||
            jit->unswept_count >= jit->loaded_count / SWEEP_RATIO);
}

static void free_jit(tn_jit *jit) {
    tn_context *cx = jit->cx;
    compilation_free(&jit->compilation);
    vector_free(&cx->heap, &jit->binding_space);
    stubs_free(&jit->stubs, &jit->loader.memory);
    memory_free(&jit->loader.memory);
    debugger_close(&jit->loader.debugger);
    system_close(&jit->loader.system);
    names_free(&cx->heap, &jit->names);
    arena_free(&jit->arena);
    heap_free(&cx->heap, jit);
    tn_context_release(cx);
}

/* What a destructor releases is seen to when it has returned. */
static void tidy(tn_jit *jit) {
    if (jit->finishing_depth > 0) return;
    while (is_sweep_due(jit)) sweep(jit);
    if (jit->is_released && jit->loaded_count == 0) free_jit(jit);
}

static void let_go(tn_code *code) {
    tn_jit *jit = code->jit;
    withdraw_names(code);
    code->is_held = code->is_kept = false;
    jit->held_count--;
    jit->unswept_count++;
    jit->awaited_count += code->has_exit_handlers;
}

void tn_code_release(tn_code *code) {
    if (!code) return;
    tn_jit *jit = code->jit;
    let_go(code);
    if (code->user_count == 0 && code->stub_count == 0) {
        take_out(code);
        unload(jit, code);
    }
    tidy(jit);
}

void tn_code_keep(tn_code *code) {
    if (!code) return;
    code->is_kept = true;
    if (code->jit->is_released) tn_code_release(code);
}

void tn_jit_release(tn_jit *jit) {
    if (!jit) return;
    jit->is_released = true;
    for (tn_code *code = jit->loaded; code; code = code->next)
        if (code->is_kept) let_go(code);
    jit->unswept_count = jit->loaded_count;
    tidy(jit);
}
