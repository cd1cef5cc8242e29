/* The main function of the random programs that are built for another machine. It writes each
 * outcome's bytes as soon as it has them, so that a crash tells its seed. */
#include "outcome.h"

#include <stdio.h>

typedef struct GuestProgram {
    Entry entry;
    const uint64_t *log;
} GuestProgram;

/* Up to one with no entry. */
extern const GuestProgram guest_programs[];

jmp_buf after_panic;
uint32_t panic_line;

void on_panic(const char *cause, const char *file, uint32_t line, uint32_t column);
void on_panic(const char *cause, const char *file, uint32_t line, uint32_t column) {
    (void)cause, (void)file, (void)column;
    panic_line = line;
    longjmp(after_panic, 1);
}

int main(void) {
    for (const GuestProgram *program = guest_programs; program->entry; program++) {
        for (uint64_t input = 0; input < INPUT_COUNT; input++) {
            Outcome outcome = {0};
            run_once(program->entry, program->log, input, &outcome);
            if (fwrite(&outcome, sizeof outcome, 1, stdout) != 1 || fflush(stdout)) return 1;
        }
    }
    return 0;
}
