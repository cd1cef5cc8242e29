/* Carries a listing's tables from one process to the other. */
#include "import/listing.h"

static TableCounts counts_of(const Listing *listing) {
#define COUNT(Item, name) .name = listing->name.count,
    return (TableCounts){LASTING_TABLES(COUNT) BATCH_TABLES(COUNT)};
#undef COUNT
}

static void start_batch(Listing *listing) {
#define EMPTY(Item, name) listing->name.count = 0;
    BATCH_TABLES(EMPTY)
#undef EMPTY
    listing->known = counts_of(listing);
}

void listing_send(Listing *listing, bool is_last) {
    BatchHeader header = {counts_of(listing), .is_last = is_last};
    offshoot_send(&header, sizeof header);
#define SEND(Item, name)                                     \
    offshoot_send(listing->name.items + listing->known.name, \
                  (listing->name.count - listing->known.name) * sizeof(Item));
    LASTING_TABLES(SEND)
    BATCH_TABLES(SEND)
#undef SEND
    start_batch(listing);
}

bool listing_receive(Listing *listing, Heap *heap, Offshoot *reader, BatchHeader *header) {
    if (!offshoot_receive(reader, header, sizeof *header)) return false;
    if (header->error) return true;
    start_batch(listing);
#define RECEIVE(Item, name)                                                            \
    if (header->counts.name < listing->known.name ||                                   \
        !vector_resize(heap, &listing->name, header->counts.name) ||                   \
        !offshoot_receive(reader, listing->name.items + listing->known.name,           \
                          (listing->name.count - listing->known.name) * sizeof(Item))) \
        return false;
    LASTING_TABLES(RECEIVE)
    BATCH_TABLES(RECEIVE)
#undef RECEIVE
    return true;
}

void listing_free(Listing *listing, Heap *heap) {
#define FREE(Item, name) vector_free(heap, &listing->name);
    LASTING_TABLES(FREE) BATCH_TABLES(FREE)
#undef FREE
}
