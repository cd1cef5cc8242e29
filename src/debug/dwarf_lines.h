/* The opcodes of a line table: section 7.21. */
#pragma once

/* clang-format off */
enum {
    LINE_EXTENDED, LINE_COPY, LINE_ADVANCE_PC, LINE_ADVANCE_LINE, LINE_SET_FILE, LINE_SET_COLUMN,
    LINE_CONSTANT_ADD_PC = 8, LINE_FIXED_ADVANCE_PC, LINE_PROLOGUE_END, LINE_FIRST_SPECIAL = 13,
    EXTENDED_END_SEQUENCE = 1, EXTENDED_SET_ADDRESS = 2,
};
/* clang-format on */
