/* The public calls that read and add to a report. */
#include "compile/state.h"

void timing_add(tn_timing *total, tn_timing more) {
    if (more.end == 0) return;
    if (total->end == 0 || more.start < total->start) total->start = more.start;
    if (more.end > total->end) total->end = more.end;
    total->duration += more.duration;
}

double tn_clock(void) {
    return clock_seconds();
}

static Report *enter_report(tn_module *m, const char *call) {
    OutputState *state = module_enter(m, call) ? output_state(m) : NULL;
    return state ? &state->report : NULL;
}

static bool check_phase(tn_module *m, tn_phase phase) {
    return (uint32_t)phase <= TN_PHASE_LINK ||
           context_fail(m->cx, TN_ERROR_ARGUMENT, "%d is not a phase", (int)phase);
}

void tn_module_add_timing(tn_module *m, tn_phase phase, tn_timing timing) {
    Report *report = enter_report(m, __func__);
    if (report && check_phase(m, phase)) timing_add(&report->timings[phase], timing);
}

tn_timing tn_module_timing(tn_module *m, tn_phase phase) {
    Report *report = enter_report(m, __func__);
    return report && check_phase(m, phase) ? report->timings[phase] : (tn_timing){0};
}

uint64_t tn_module_counter(tn_module *m, tn_counter counter) {
    Report *report = enter_report(m, __func__);
    if (!report) return 0;
    switch (counter) {
    case TN_COUNTER_TYPES: return m->cx->types.count - 1;
    case TN_COUNTER_LLVM_TYPES: return report->llvm_type_count;
    case TN_COUNTER_UNITS: return report->unit_count;
    }
    context_fail(m->cx, TN_ERROR_ARGUMENT, "%d is not a counter", (int)counter);
    return 0;
}
