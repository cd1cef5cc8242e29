/* The C half of exchange.tn. */
#include <stdio.h>

typedef struct Status {
    unsigned char phase : 3;
    int : 0;
    short depth : 10;
    unsigned mode : 20;
    unsigned char mark;
} Status;

typedef struct Tint {
    float cyan, magenta, yellow;
} Tint;

typedef struct Shade {
    unsigned char hue, saturation, value;
} Shade;

typedef struct __attribute__((packed)) Reading {
    signed char mark;
    double amount;
} Reading;

typedef struct Ledger {
    long long entries[5];
} Ledger;

typedef union Cell {
    unsigned whole;
    float real;
} Cell;

Status tenon_status(Status item);
Ledger tenon_ledger(Shade shade, Reading reading, signed char narrow);
double tenon_sum(int count, ...);

Status c_status(Status item) {
    return (Status){item.phase + 1, item.depth - 1, item.mode >> 4, item.mark * 2};
}

Tint c_mix(Tint tint, Shade shade, Reading reading, Ledger ledger, Cell cell) {
    return (Tint){tint.cyan + shade.value, tint.magenta + reading.mark * reading.amount,
                  tint.yellow + ledger.entries[4] + cell.real};
}

void c_calls_back(void) {
    Status status = tenon_status((Status){2, 511, 0xffffe, 9});
    printf("%d %d %x %d\n", status.phase, status.depth, status.mode, status.mark);
    Ledger ledger = tenon_ledger((Shade){200, 0, 255}, (Reading){-3, 1e6}, -128);
    for (int index = 0; index < 5; index++) printf("%d;", (int)ledger.entries[index]);
    Tint tint = {0, 0, 100};
    printf("\n%.1f\n",
           tenon_sum(4, 1, 0.5F, tint, 2, 1.5, tint, 3, 2.5, tint, (short)-4, 3.5, tint));
}
