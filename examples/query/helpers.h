/* What queries may call. */
#ifndef HELPERS_H
#define HELPERS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Range {
    int64_t low, high;
} Range;

int64_t is_within(int64_t number, Range range);
/* It fails the query if there are no units. */
int64_t per_unit(int64_t amount, int64_t units);

/* The engine's: it throws, through the helper and the query's code. */
void fail_query(const char *reason);

#ifdef __cplusplus
}
#endif

#endif
