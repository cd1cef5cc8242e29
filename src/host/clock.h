/* A steady clock, for timing. */
#pragma once

double clock_seconds(void);
