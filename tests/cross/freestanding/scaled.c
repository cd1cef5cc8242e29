/* The C side of a call from program.zig. */
#include <stdint.h>

typedef struct Reading {
    uint8_t unit;
    int32_t value;
    float level;
    uint16_t history[5];
} Reading;

Reading scaled(uint8_t tag, Reading reading, int32_t factor) {
    reading.unit += tag;
    reading.value *= factor;
    return reading;
}
