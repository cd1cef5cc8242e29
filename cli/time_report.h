/* The table that --time-report prints. */
#pragma once

#include "tenon/handle.h"

/* To standard error. Times count from `start`, a reading of tn_clock. */
void print_time_report(tn_module *m, double start);
