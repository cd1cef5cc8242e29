/* Memory for loaded code and its data. Mapping pages and changing their permissions cost more than
 * compiling a small function, so many images share each mapping. */
#pragma once

#include "code/isa.h"
#include "code/job.h"

typedef struct Region Region;

/* A zeroed one, with its heap and instruction set given, is empty. */
typedef struct Memory {
    Heap heap;
    const Isa *isa;
    Region *regions;
    bool has_served, lacks_twins;
    bool is_profiled; /* perf takes a twin for a file, and an address for one function alone */
} Memory;

typedef struct Demand {
    uint64_t size, alignment;
} Demand;

typedef struct Extent {
    uint64_t offset, size;
} Extent;

/* The place of one image. Its data comes soon after its code, and begins as zeros. */
typedef struct Room {
    uint8_t *code, *data;
    uint8_t *writable_code; /* until the room is sealed */
    bool is_code_zeros;
    Region *region;
    Extent extents[2];
} Room;

/* Returns the offset of what it adds. A size past all memory stays past it, and cannot wrap. */
uint64_t demand_add(Demand *demand, uint64_t size, uint64_t alignment);

/* If the job has debug information, a debugger can put breakpoints there. */
bool memory_take(Memory *memory, Job *job, Demand code, Demand data, Room *room);
/* The code can then be run. */
bool room_seal(const Room *room, Job *job);
void memory_return(Memory *memory, const Room *room);
/* Every room has been returned. */
void memory_free(Memory *memory);
