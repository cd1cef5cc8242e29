/* The helpers' names. Those with underscores are in GCC's manual of internals, chapter 4. */
#include "ir/stand_in.h"

#include <stdio.h>

void integer_helper_name(char name[HELPER_NAME_SIZE], IrOp op, Machine integer, Machine real) {
    const char *whole = integer == MACHINE_I128 ? "ti" : "di";
    const char *fraction = real == MACHINE_F32   ? "sf"
                           : real == MACHINE_F64 ? "df"
                           : real == MACHINE_F80 ? "xf"
                                                 : "tf";
    const char *stem, *first = whole, *second = "3";
    switch (op) {
    case IR_DIV_UNSIGNED: stem = "udiv"; break;
    case IR_DIV_SIGNED: stem = "div"; break;
    case IR_REM_UNSIGNED: stem = "umod"; break;
    case IR_REM_SIGNED: stem = "mod"; break;
    case IR_UNSIGNED_TO_FLOAT: stem = "floatun", second = fraction; break;
    case IR_SIGNED_TO_FLOAT: stem = "float", second = fraction; break;
    case IR_FLOAT_TO_UNSIGNED: stem = "fixuns", first = fraction, second = whole; break;
    default: stem = "fix", first = fraction, second = whole; break;
    }
    snprintf(name, HELPER_NAME_SIZE, "__%s%s%s", stem, first, second);
}

void math_helper_name(char name[HELPER_NAME_SIZE], const char *family, Machine real) {
    const char *ending = real == MACHINE_F32 ? "f" : real == MACHINE_F64 ? "" : "l";
    snprintf(name, HELPER_NAME_SIZE, "%s%s", family, ending);
}
