/* Vectors live in memory. These move their lanes, and do as scalar operations what the machine has
 * no instruction for. */
#pragma once

#include "backend/native/compiler.h"

static inline uint32_t lane_size(Machine type) {
    return size_of(machine_lane(type));
}

/* From the start of a vector of that type, or with that type of lane. */
static inline int32_t lane_offset(Machine type, uint32_t lane) {
    return (int32_t)(lane * size_of(machine_vector(machine_lane(type), 1)));
}

Selector splat_lanes, select_insert, select_shuffle, select_extract;

/* Runs the scalar selector for each lane, on stand-ins. */
Selector select_lanes;
/* The same for a reduction, whose result is that of its last step. */
Selector reduce_lanes;
