/* Finding the headers that a link's sources include. */
#pragma once

#include "link/link.h"

/* Appends each path, with a zero byte after it. The system's headers are among them, and a compiler
 * that cannot tell gives none. False after recording an error. */
bool headers_find_all(const LinkRequest *request, Scratch *scratch, Buffer *paths);

/* Drops the carriage return that Windows' tools put at the end of each line. */
void rule_settle_lines(Buffer *rules);
/* Leaves the word at `at` of a rule for Make in `word`, without its escapes, and returns where the
 * next begins. */
const char *rule_read_word(const char *at, Buffer *word);
