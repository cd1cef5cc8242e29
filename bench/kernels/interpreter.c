/* Counts Collatz steps on a register machine: a switch on a tagged union, in a tight loop. */
#include <stdint.h>
#include <stdio.h>

enum { SET, MOVE, ADD, MULTIPLY, MASK, HALVE, JUMP, JUMP_IF_ZERO, DECREMENT, STOP };

typedef struct Instruction {
    union {
        struct {
            uint8_t to, from;
        } pair;
        struct {
            uint32_t value;
            uint8_t to;
        } immediate;
        uint8_t only;
        uint32_t target;
    };
    uint8_t tag;
} Instruction;

static Instruction program[] = {
    {.tag = SET, .immediate = {.to = 1, .value = 1}},
    {.tag = SET, .immediate = {.to = 2, .value = 3}},
    {.tag = MOVE, .pair = {3, 0}},
    {.tag = DECREMENT, .only = 3},
    {.tag = JUMP_IF_ZERO, .immediate = {.to = 3, .value = 13}},
    {.tag = ADD, .pair = {4, 1}},
    {.tag = MOVE, .pair = {3, 0}},
    {.tag = MASK, .pair = {3, 1}},
    {.tag = JUMP_IF_ZERO, .immediate = {.to = 3, .value = 11}},
    {.tag = MULTIPLY, .pair = {0, 2}},
    {.tag = ADD, .pair = {0, 1}},
    {.tag = HALVE, .only = 0},
    {.tag = JUMP, .target = 2},
    {.tag = STOP, .only = 4},
};

static uint64_t run(const Instruction *code, uint64_t input) {
    uint64_t registers[5] = {input};
    for (size_t at = 0;;) {
        Instruction i = code[at++];
        switch (i.tag) {
        case SET: registers[i.immediate.to] = i.immediate.value; break;
        case MOVE: registers[i.pair.to] = registers[i.pair.from]; break;
        case ADD: registers[i.pair.to] += registers[i.pair.from]; break;
        case MULTIPLY: registers[i.pair.to] *= registers[i.pair.from]; break;
        case MASK: registers[i.pair.to] &= registers[i.pair.from]; break;
        case HALVE: registers[i.only] >>= 1; break;
        case JUMP: at = i.target; break;
        case JUMP_IF_ZERO:
            if (registers[i.immediate.to] == 0) at = i.immediate.value;
            break;
        case DECREMENT: registers[i.only]--; break;
        case STOP: return registers[i.only];
        default: __builtin_unreachable();
        }
    }
}

int main(int argc, char **argv) {
    (void)argv;
    program[0].immediate.value = (uint32_t)argc;
    uint64_t total = 0;
    for (uint64_t input = 1; input < 120000; input++) total = total * 31 + run(program, input);
    printf("%llu\n", (unsigned long long)total);
    return 0;
}
