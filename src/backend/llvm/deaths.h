/* What LLVM had allocated when it died of a fatal error is lost. So the process remembers what it
 * died of, and does not show it the same again. */
#pragma once

#include "code/job.h"

enum { DEATH_REASON_SIZE = 160 };

/* Never zero. */
typedef uint64_t DeathKey;

/* Of the target, its processor and the options. */
DeathKey death_key_of_settings(const Job *job);
DeathKey death_key_with_number(DeathKey key, uint64_t number);
/* The text may be NULL. */
DeathKey death_key_with_text(DeathKey key, const char *text);

bool llvm_has_died(void);
void death_remember(DeathKey key, const char *reason);
bool death_recall(DeathKey key, char reason[DEATH_REASON_SIZE]);
