/* The modules that objects.py asks for. */
#pragma once

#include "tenon/tenon.h"

/* frames.c: the functions that guest/frames.c calls. */
void build_frames(tn_module *m);
