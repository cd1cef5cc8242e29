/* `tenon targets`: a line for each target, beginning with its triple. */
#include "cli/commands.h"
#include "tenon/tenon.h"

#include <stdio.h>

static const char *convention_of(tn_context *cx) {
    const tn_call_routes *routes = tn_routes_of(cx, TN_SIGNATURE(cx, tn_void(cx)), NULL, 0);
    return routes ? routes->convention : "?";
}

int command_targets(void) {
    tn_context *host = tn_context_new(NULL);
    const tn_target *target;
    for (uint32_t index = 0; (target = tn_target_at(index)); index++) {
        tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = target->triple));
        printf("%-22s  %u-bit, %-14s %s%s\n", target->triple, target->pointer_size * 8,
               target->big_endian ? "big-endian," : "little-endian,", convention_of(cx),
               target == tn_context_target(host) ? " (this machine)" : "");
        tn_context_release(cx);
    }
    tn_context_release(host);
    return 0;
}
