/* What the parts of linkage_subject share. */
#pragma once

#include "tenon/tenon.h"

extern tn_context *cx;
extern tn_module *m;
extern tn_type i32;
/* The digits that end the kind's name, which tell its objects apart. */
extern int copy;

/* A function from i32 to i32. */
tn_builder *begin_function(const char *name);
tn_func end_function(tn_builder *b, const char *name, tn_value result);

tn_global variable(const char *name, int value, uint32_t flags);
/* It adds its argument to the variable, and gives the sum. */
tn_func bumper(const char *name, tn_global global);
/* One that can be a constructor. */
tn_func printer(const char *text);

/* copies.c: what guest/copies.c is linked with two of. */
void build_copies(void);
/* ../windows/frames.c: the functions that its guest calls. */
void build_frames(void);
