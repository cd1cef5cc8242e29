/* Puts the command's heap on huge pages. */
#pragma once

/* Call it before any thread starts. All threads then share one heap, which suits Tenon's few large
 * allocations but not LLVM's many small ones. Where the system declines, nothing changes.
 * Another processor, idle while the file at `source_path` is parsed, clears the pages it will need.
 */
void prefer_huge_pages(const char *source_path);
