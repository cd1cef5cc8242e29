/* The processor and its features, as LLVM is told them: for a unit, and for one function. */
#include "backend/llvm/statement.h"

static bool is_x86(const Target *target) {
    return target->architecture == ARCH_X86_64 || target->architecture == ARCH_I686;
}

static void add_features(Emitter *e, const char *list) {
    for (Feature feature; feature_next(&list, &feature);)
        buffer_format(&e->text, "%s%.*s", e->text.length ? "," : "", feature.length, feature.text);
}

/* C compilers take SSE 4.2 to bring its CRC32. */
static void add_consequences(Emitter *e, const char *cpu) {
    if (!is_x86(e->target) || e->text.length == 0) return;
    if (llvm_has_feature(e->target, (Processor){cpu, buffer_text(&e->text)}, "sse4.2") &&
        !strstr(buffer_text(&e->text), "crc32"))
        add_features(e, "+crc32");
}

/* A later feature overrides an earlier one. Before LLVM 22, AVX-512 does not always bring the
 * 64-byte registers that call plans count on. */
static const char *join(Emitter *e, const char *cpu, const char *const *lists, size_t count) {
    e->text.length = 0;
    for (size_t i = 0; i < count; i++) add_features(e, lists[i]);
    add_consequences(e, cpu);
    if (TENON_LLVM_MAJOR < 22 && target_vector_width(e->target, cpu, buffer_text(&e->text)) == 64)
        add_features(e, "+evex512");
    return arena_string(&e->arena, e->text.bytes, e->text.length);
}

void llvm_choose_processor(Emitter *e) {
    const tn_context *cx = e->source->cx;
    bool is_native = cx->cpu && strcmp(cx->cpu, "native") == 0;
    const char *cpu = is_native             ? llvm_keep_message(e, llvm.GetHostCPUName())
                      : cx->cpu && *cx->cpu ? cx->cpu
                                            : e->target->default_cpu;
    const char *lists[] = {e->target->default_features,
                           is_native ? llvm_keep_message(e, llvm.GetHostCPUFeatures()) : NULL,
                           cx->features};
    e->processor = (Processor){cpu, join(e, cpu, lists, COUNT_OF(lists))};
}

Processor llvm_processor_of(Emitter *e, const Symbol *function) {
    if (!function->features) return e->processor;
    if (e->featured != function) {
        const char *lists[] = {e->processor.features, function->features};
        e->featured = function;
        e->own_features = join(e, e->processor.cpu, lists, COUNT_OF(lists));
    }
    return (Processor){e->processor.cpu, e->own_features};
}

/* ---- One function ---- */

static bool has_wide_part(const AbiPart *parts, uint32_t count, uint32_t width) {
    for (uint32_t i = 0; i < count; i++)
        if (machine_size(parts[i].type, sizeof(uint32_t)) > width) return true;
    return false;
}

static bool leaves_vector_to_llvm(const AbiPlan *plan, uint32_t width) {
    return has_wide_part(plan->parts, plan->part_count, width) ||
           has_wide_part(plan->result_parts, ir_result_count(plan), width);
}

/* Some conventions cut a long vector into as many registers as it takes, so that with wider ones
 * the two sides of a call would disagree. */
static void check_calls(Emitter *e, const Symbol *function, Processor own) {
    uint32_t width = target_vector_width(e->target, e->processor.cpu, e->processor.features);
    if (target_vector_width(e->target, own.cpu, own.features) == width) return;
    const IrFunction *ir = function->body;
    bool disagrees = leaves_vector_to_llvm(ir->plan, width);
    for (uint32_t i = 0; i < ir->call_count; i++)
        disagrees |= leaves_vector_to_llvm(ir->calls[i].plan, width);
    if (disagrees)
        llvm_stop(TN_ERROR_TARGET,
                  "the features of '%s' would change how a vector of more than %u bytes is passed "
                  "on %s; pass its address",
                  symbol_label(function), width, e->target->facts.triple);
}

/* Text goes to other tools, which learn the processor from each function. */
void llvm_add_features(Emitter *e, LLVMValueRef function, const Symbol *symbol) {
    if (!symbol->features && e->job->format != TN_FORMAT_LLVM_IR) return;
    Processor processor = llvm_processor_of(e, symbol);
    if (symbol->features) {
        llvm_check_processor(e, (Processor){NULL, symbol->features});
        check_calls(e, symbol, processor);
    }
    llvm_add_text_attribute(e, function, "target-cpu", processor.cpu);
    if (*processor.features)
        llvm_add_text_attribute(e, function, "target-features", processor.features);
}
