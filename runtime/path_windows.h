/* Paths are UTF-8 on Windows too, whatever its code page is. A failure sets its latest error. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <wchar.h>

/* Free these three. NULL on failure. */
wchar_t *tn_rt_wide_text(const char *text);
/* It is absolute, and spelt so that it may be of any length. */
wchar_t *tn_rt_wide_path(const char *path);
char *tn_rt_narrow_text(const wchar_t *text);

/* A HANDLE to a file or a folder that exists. It keeps nobody from writing to or removing that. */
void *tn_rt_open_path(const char *path, unsigned long access);
/* For reading. NULL, with the reason, unless it is a regular file. */
FILE *tn_rt_open_regular_file(const char *path, const char **reason);
/* What fstat would give elsewhere. */
void tn_rt_identify_file(FILE *file, uint64_t *volume, uint64_t *number);
