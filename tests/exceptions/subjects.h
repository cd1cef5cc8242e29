/* The modules whose functions host.cpp calls. Each says there what it should do. */
#pragma once

#include "tenon/tenon.h"

/* Throws values; its `offer_throwers` gives the host its functions. */
void build_throwers(tn_module *m);
/* Catches them, and C++'s; its `main` offers its own too, and returns the host's verdict. */
void build_catchers(tn_module *m);
/* A `main` that needs no C++: it catches one value, prints it, and leaves another uncaught. */
void build_alone(tn_module *m);
