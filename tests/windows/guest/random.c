/* Runs each random program beside its twin, which MinGW's gcc has compiled. A panic leaves by
 * longjmp, which on Windows unwinds. */
#include "random.h"
#include "stepper.h"
#include "tests/random/outcome.h"

#include <inttypes.h>
#include <stdio.h>

enum { OUTCOME_LENGTH = PANIC_LINE + 1, MOST_STEPS = 4000 };

jmp_buf after_panic;
uint32_t panic_line;

void reference_panic(uint32_t line) {
    stop_stepping();
    panic_line = line;
    longjmp(after_panic, 1);
}

void on_panic(const char *cause, const char *file, uint32_t line, uint32_t column);
void on_panic(const char *cause, const char *file, uint32_t line, uint32_t column) {
    (void)cause, (void)file, (void)column;
    reference_panic(line);
}

static void run_twin(const Twin *twin, uint64_t input, uint64_t *outcome) {
    panic_line = 0;
    if (!setjmp(after_panic)) {
        Cell first = {first_argument(input)}, second = {second_argument(input)}, result;
        twin->entry(&result, (Cell *[]){&first, &second});
        outcome[RESULT] = (uint64_t)result.bits;
    }
    outcome[PANIC_LINE] = panic_line;
    for (int at = 0; at < LOG_LENGTH; at++) outcome[at] = (uint64_t)twin->log[at].bits;
}

static void run_compiled(const Compiled *compiled, uint64_t input, unsigned steps,
                         uint64_t *outcome) {
    panic_line = 0;
    if (!setjmp(after_panic))
        outcome[RESULT] =
            call_stepping(compiled->entry, first_argument(input), second_argument(input), steps);
    outcome[PANIC_LINE] = panic_line;
    memcpy(outcome, compiled->log, LOG_LENGTH * sizeof *outcome);
}

static bool agrees(const Program *program, uint64_t input) {
    uint64_t expected[OUTCOME_LENGTH] = {0};
    run_twin(program->twin, input, expected);
    for (int tier = 0; tier < 2; tier++) {
        uint64_t actual[OUTCOME_LENGTH] = {0};
        run_compiled(program->tiers[tier], input, 0, actual);
        for (int at = 0; at < OUTCOME_LENGTH; at++) {
            if (actual[at] == expected[at]) continue;
            printf("seed %u, input %d, -O%d: word %d should be %016" PRIx64 ", but is %016" PRIx64
                   "\n",
                   program->seed, (int)input, tier, at, expected[at], actual[at]);
            return false;
        }
    }
    return true;
}

/* Under Wine stepping can change what the C library's x87 code gives, so the outcome is not used.
 */
static void step_through(const Program *program) {
    uint64_t outcome[OUTCOME_LENGTH];
    for (int tier = 0; tier < 2; tier++) run_compiled(program->tiers[tier], 1, MOST_STEPS, outcome);
}

int main(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    unsigned count = 0;
    for (const Program *program = programs; program->twin; program++) {
        uint64_t input = 0;
        while (input < INPUT_COUNT && agrees(program, input)) input++;
        count += input == INPUT_COUNT;
        step_through(program);
    }
    printf("%u programs agree\n", count);
    return report_steps();
}
