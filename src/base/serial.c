#include "base/serial.h"

#include <stdatomic.h>

uint32_t serial_next(void) {
    static atomic_uint_least32_t counter;
    uint32_t serial = 0;
    while (serial == 0) serial = atomic_fetch_add_explicit(&counter, 1, memory_order_relaxed);
    return serial;
}
