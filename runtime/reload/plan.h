/* The second of a reload's three steps: what carrying over a value of each pair takes. It still
 * reads no data. */
#pragma once

#include "runtime/reload/diff.h"

/* Gives a plan to each pair from the `first` on. False if a type lies too deep in another. */
bool tn_rt_make_plans(Diff *diff, size_t first, tn_problem *problem);
