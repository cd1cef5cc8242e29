#include "ir/search.h"

enum { MOST_COMPARED = 3, MOST_ENTRIES_PER_CASE = 8 };

void ir_search(const IrSearch *search, IrCases cases) {
    if (cases.count <= MOST_COMPARED) {
        search->compare_each(search, cases);
        return;
    }
    uint128 span = cases.first[cases.count - 1].last - cases.first->first;
    uint32_t half = cases.count / 2;
    if (search->table && span < (uint128)cases.count * MOST_ENTRIES_PER_CASE)
        search->table(search, cases, (uint32_t)span + 1);
    else
        search->split(search, (IrCases){cases.first, half},
                      (IrCases){cases.first + half, cases.count - half});
}
