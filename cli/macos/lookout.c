/* This lookout knows of no save, so each is found by the next look at the files. */
#include "cli/lookout.h"

#include <poll.h>

struct Lookout {
    char nothing;
};

Lookout *lookout_new(void) {
    static Lookout lookout;
    return &lookout;
}

void lookout_cover(Lookout *lookout, Input *input) {
    (void)lookout, (void)input;
}

void lookout_report(Lookout *lookout, Input *inputs, size_t count) {
    (void)lookout, (void)inputs, (void)count;
}

bool lookout_wait(Lookout *lookout, const Round *round, int milliseconds) {
    (void)lookout;
    struct pollfd news = {round ? (int)round->from : -1, POLLIN, 0};
    poll(&news, 1, milliseconds);
    return !news.revents;
}
