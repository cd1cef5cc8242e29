#pragma once

#include "tenon/context.h"

/* An allocator that keeps large blocks on huge pages, or NULL if malloc had better serve. */
tn_allocator huge_page_allocator(void);

/* For a process that has time to spare: touches the pages that it will need. */
void prepare_pages(void);
