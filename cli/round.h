/* The process that does a watched command once, and the line between it and the watcher. It is a
 * fork, or where there are none the same command started again. It does not outlive the watcher. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each of the two processes has one. */
typedef struct Round {
    bool is_self; /* this process is the round */
    intptr_t process, from, to;
} Round;

/* Whether this process was started as a round. */
bool round_join(Round *round);
/* A fork returns from here too. False after complaining. */
bool round_start(Round *round);

/* To the other process, if it still listens. */
void round_send(const Round *round, const char *bytes, size_t size);
/* Waits for some bytes, and says how many came: none once the other has hung up. */
size_t round_receive(const Round *round, char *bytes, size_t capacity);
/* Whether round_receive would return at once, or that comes about in the time. */
bool round_has_news(const Round *round, int milliseconds);
/* This process sends no more. */
void round_hang_up(Round *round);

/* For the round, before it exits: the watcher hears of its end at once. */
void round_leave(Round *round);
/* For the watcher: gives the exit status, which is EXIT_ERRORS after complaining of a crash. */
int round_finish(Round *round);
/* The same, but it ends the round by force. */
void round_cut(Round *round);
