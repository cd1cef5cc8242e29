/* Lays out the library's timings and counts. */
#include "cli/time_report.h"

#include "tenon/report.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const phase_names[] = {
    [TN_PHASE_PARSING] = "parsing",
    [TN_PHASE_ANALYSIS] = "semantic analysis",
    [TN_PHASE_CODE_GENERATION] = "code generation",
    [TN_PHASE_EMIT] = "back-end emit",
    [TN_PHASE_LINK] = "link",
};

static void print_row(const char *name, tn_timing timing, tn_timing total) {
    if (timing.end == 0) timing.start = timing.end = total.end;
    fprintf(stderr, "%-18s %10.4f %10.4f %10.4f %8.1f%%\n", name, timing.start - total.start,
            timing.end - total.start, timing.duration,
            total.duration > 0 ? 100 * timing.duration / total.duration : 0);
}

void print_time_report(tn_module *m, double start) {
    tn_timing total = {start, tn_clock(), 0};
    for (tn_phase phase = 0; phase <= TN_PHASE_LINK; phase++)
        total.duration += tn_module_timing(m, phase).duration;

    fprintf(stderr, "%-18s %10s %10s %10s %9s\n", "phase (seconds)", "start", "end", "duration",
            "percent");
    for (tn_phase phase = 0; phase <= TN_PHASE_LINK; phase++)
        print_row(phase_names[phase], tn_module_timing(m, phase), total);
    print_row("total", total, total);
    fprintf(stderr, "\nTenon types: %" PRIu64 ", LLVM types: %" PRIu64 ", units: %" PRIu64 "\n",
            tn_module_counter(m, TN_COUNTER_TYPES), tn_module_counter(m, TN_COUNTER_LLVM_TYPES),
            tn_module_counter(m, TN_COUNTER_UNITS));
}
