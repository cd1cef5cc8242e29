/* Puts the command's heap on huge pages. */
#pragma once

/* Call it before any thread starts. All threads then share one heap, for good. That suits Tenon's
 * few large allocations, but neither LLVM's many small ones nor a program that runs in this
 * process. Where the system declines, nothing changes. Another processor, idle while the file at
 * `source_path` is parsed, clears the pages it will need. */
void prefer_huge_pages(const char *source_path);
/* The same, for a process that has time to spare: it also touches the pages that it will need. */
void prepare_pages(const char *source_path);
