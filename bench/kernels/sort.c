/* Sorts records by merging, then searches them: branches, slices and copies of structs. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { COUNT = 600000 };

typedef struct Record {
    uint64_t key;
    uint32_t weight;
    uint16_t kind;
} Record;

static Record records[COUNT], spare[COUNT];

static uint64_t next(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state >> 33;
}

static void insertion_sort(Record *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Record item = items[i];
        size_t j = i;
        for (; j > 0 && items[j - 1].key > item.key; j--) items[j] = items[j - 1];
        items[j] = item;
    }
}

static void merge_sort(Record *items, size_t count) {
    if (count <= 12) {
        insertion_sort(items, count);
        return;
    }
    size_t half = count / 2;
    merge_sort(items, half);
    merge_sort(items + half, count - half);
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, out = 0; left < half; out++) {
        if (right < count && items[right].key < spare[left].key)
            items[out] = items[right++];
        else
            items[out] = spare[left++];
    }
}

static size_t lower_bound(const Record *items, size_t count, uint64_t key) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int main(int argc, char **argv) {
    (void)argv;
    uint64_t state = (uint64_t)argc, total = 0;
    for (size_t round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT; i++)
            records[i] = (Record){next(&state), (uint32_t)i, (uint16_t)i};
        merge_sort(records, COUNT);
        for (size_t i = 0; i < COUNT / 4; i++) {
            size_t at = lower_bound(records, COUNT, next(&state));
            if (at < COUNT) total = total * 31 + records[at].weight + records[at].kind;
        }
    }
    printf("%llu\n", (unsigned long long)total);
    return 0;
}
