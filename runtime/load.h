/* Loading the bytes that were read and checked, whatever has become of their file since. */
#pragma once

#include "runtime/image.h"

typedef struct Loaded Loaded;

/* A private one has variables of its own, whoever else has opened or will open the file. */
typedef enum Sharing { LOAD_SHARED, LOAD_PRIVATE } Sharing;

/* It may change the image's bytes. NULL, with the reason as the problem's message, on failure. */
Loaded *tn_rt_load_library(Image *image, const char *path, Sharing sharing, tn_problem *problem);
/* NULL when the library exports no such name. */
void *tn_rt_library_symbol(const Loaded *library, const char *name);
void tn_rt_unload_library(Loaded *library);

/* Tells what a file holds now from what it held before. */
uint64_t tn_rt_hash_bytes(const void *bytes, size_t size);
