/* Telling Linux's perf of code that is in no file. */
#pragma once

#include "jit/image.h"
#include "tenon/jit.h"

/* Adds what TENON_PERF asks for to the options' wishes, and starts the files. False after recording
 * an error. */
bool profile_open(tn_context *cx, const tn_jit_options *options, Loader *loader);
/* For an image that is known. If a file cannot be written, the code runs all the same. */
void profile_announce(Image *image, Loader *loader);
