/* Keeps code loaded for as long as anything can reach it, and a JIT for as long as its code. */
#include "jit/jit.h"

/* A sweep visits all loaded code, so it waits until one in this many pieces has been released. */
enum { SWEEP_RATIO = 16 };

tn_code *code_new(tn_jit *jit) {
    Arena arena = {.heap = &jit->cx->heap};
    tn_code *code = ARENA_NEW(&arena, tn_code);
    if (!code) return NULL;
    code->jit = jit;
    code->arena = arena;
    return code;
}

bool code_need(tn_code *code, tn_code *other, Stub *stub) {
    Need *need = ARENA_NEW(&code->arena, Need);
    if (!need) return false;
    *need = (Need){other, stub, code->needs};
    code->needs = need;
    if (stub) stub->users++;
    return true;
}

static void withdraw_names(tn_code *code) {
    for (uint32_t i = 0; i < code->export_count; i++)
        names_remove(&code->jit->names, &code->exports[i]);
}

void code_free(tn_code *code) {
    tn_jit *jit = code->jit;
    withdraw_names(code);
    for (const Need *need = code->needs; need; need = need->next)
        if (need->stub && --need->stub->users == 0) stub_free(&jit->stubs, need->stub);
    thread_locals_free(&code->locals);
    if (code->llvm) llvm_unload(code->llvm);
    if (code->x64) x64_unload(jit->x64, code->x64);
    Arena arena = code->arena;
    arena_free(&arena);
}

void code_hold(tn_code *code) {
    tn_jit *jit = code->jit;
    code->is_held = true;
    code->next = jit->loaded;
    jit->loaded = code;
    jit->loaded_count++;
    jit->held_count++;
}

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
    for (tn_code **link = &jit->loaded, *code; (code = *link);) {
        if (code->is_marked) {
            code->is_marked = false;
            link = &code->next;
        } else {
            *link = code->next;
            jit->loaded_count--;
            code_free(code);
        }
    }
    jit->unswept_count = 0;
}

static void jit_free_if_unused(tn_jit *jit) {
    if (!jit->is_released || jit->held_count > 0) return;
    tn_context *cx = jit->cx;
    if (jit->compiler) x64_compiler_free(jit->compiler);
    if (jit->x64) x64_engine_free(jit->x64);
    if (jit->llvm) llvm_engine_free(jit->llvm);
    process_close(&jit->process);
    stub_pool_free(&cx->heap, &jit->stubs);
    names_free(&cx->heap, &jit->names);
    arena_free(&jit->arena);
    heap_free(&cx->heap, jit);
    tn_context_release(cx);
}

static void let_go(tn_code *code) {
    withdraw_names(code);
    code->is_held = code->is_kept = false;
    code->jit->held_count--;
}

void tn_code_release(tn_code *code) {
    if (!code) return;
    tn_jit *jit = code->jit;
    let_go(code);
    if (jit->held_count == 0 || ++jit->unswept_count >= jit->loaded_count / SWEEP_RATIO) sweep(jit);
    jit_free_if_unused(jit);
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
    sweep(jit);
    jit_free_if_unused(jit);
}
