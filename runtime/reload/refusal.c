/* Saying which value could not be carried over and why, and asking the host's converters. */
#include "runtime/problem.h"
#include "runtime/reload/migration.h"

void tn_rt_refuse_value(Migration *m, const char *format, ...) {
    if (m->failures++) return;
    m->path_start = &m->path[sizeof m->path - 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(m->reason, sizeof m->reason, format, arguments);
    va_end(arguments);
}

/* Of a long path it keeps the end. */
void tn_rt_failed_within(Migration *m, const char *format, ...) {
    static const char ellipsis[] = "...";
    char step[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(step, sizeof step, format, arguments);
    va_end(arguments);
    if (strncmp(m->path_start, ellipsis, strlen(ellipsis)) == 0) return;
    const char *added =
        strlen(step) + sizeof ellipsis <= (size_t)(m->path_start - m->path) ? step : ellipsis;
    for (size_t length = strlen(added); length > 0;) *--m->path_start = added[--length];
}

void tn_rt_explain_refusal(const Migration *m, tn_problem *problem) {
    if (m->pile->has_failed)
        tn_rt_fail_memory(problem);
    else
        tn_rt_fail(problem, TN_STATUS_CANNOT_MIGRATE, "cannot carry over %s: %s", m->path_start,
                   m->reason);
}

static bool names_member(const char *given, const Member *member) {
    if (!member || !member->owner || !member->field->name) return false;
    char name[512];
    snprintf(name, sizeof name, "%s.%s", member->owner->name, member->field->name);
    return tn_rt_is_called(name, given);
}

bool tn_rt_offer(Migration *m, const Link *link, const tn_unfit_value *value) {
    if (m->is_foreign || m->pile->has_failed) return false;
    for (size_t i = m->library->converters.count; i-- > 0;) {
        const Converter *converter = &m->library->converters.items[i];
        const char *name = converter->name;
        bool is_named = link ? names_member(name, &link->from) || names_member(name, &link->to)
                             : tn_rt_is_called(value->from_type->name, name) ||
                                   tn_rt_is_called(value->to_type->name, name);
        if (is_named && converter->convert(converter->data, value)) return true;
    }
    return false;
}
