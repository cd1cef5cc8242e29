/* Keeps the builder's location, and its inlined scopes, in step with the nodes. */
#include "import/importer.h"

tn_location import_location(Importer *im, uint32_t location) {
    if (!location) return (tn_location){0};
    const ListedLocation *listed = &im->listing.locations.items[location];
    return (tn_location){im->files.items[listed->file], listed->line, listed->column};
}

static const ListedFrame *frame_at(const Importer *im, uint32_t frame) {
    return &im->listing.frames.items[frame];
}

static uint32_t caller_of(const Importer *im, uint32_t frame) {
    return im->listing.locations.items[frame_at(im, frame)->call].frame;
}

static void enter_frame(Importer *im, uint32_t frame) {
    while (im->frame != frame && frame_at(im, im->frame)->depth >= frame_at(im, frame)->depth) {
        tn_scope_end(im->b);
        im->frame = caller_of(im, im->frame);
    }
    if (im->frame == frame) return;
    const ListedFrame *listed = frame_at(im, frame);
    enter_frame(im, caller_of(im, frame));
    tn_set_location(im->b, import_location(im, listed->call));
    tn_scope_begin_inlined(im->b,
                           listed->name ? listed_text(&im->listing, listed->name) : "(unnamed)",
                           import_location(im, listed->source));
    im->frame = frame;
}

/* What has no location of its own keeps that of what came before. */
void move_to_location(Importer *im, uint32_t location) {
    if (!location) return;
    im->location = location;
    enter_frame(im, im->listing.locations.items[location].frame);
    tn_set_location(im->b, import_location(im, location));
}

void leave_frames(Importer *im) {
    enter_frame(im, 0);
    im->location = 0;
}
