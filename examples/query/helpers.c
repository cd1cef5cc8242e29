#include "helpers.h"

int64_t is_within(int64_t number, Range range) {
    return range.low <= number && number <= range.high;
}

int64_t per_unit(int64_t amount, int64_t units) {
    if (units != 0) return amount / units;
    fail_query("a sale has no units");
    return 0;
}
