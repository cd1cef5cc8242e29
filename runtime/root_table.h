/* What a function leaves for tn_visit_roots: a mark on its code, a record in its frame, and a
 * constant table. The compiler and the runtime both include this.
 *
 * Libraries that users have built hold all three, so none ever changes: a later version has another
 * mark. */
#pragma once

#include <stdint.h>

/* ---- The mark ----
 *
 * The code begins with two instructions of 4 bytes that do nothing, both the same. Only the second
 * is read, since a debugger may put a breakpoint on the first. Their number, 0x7231, is "r1". */

enum { ROOT_MARK_SIZE = 4 };

#define ROOT_MARK_X86 "\x66\xa9\x31\x72"     /* test ax, 0x7231 */
#define ROOT_MARK_AARCH64 "\x3f\x46\x8e\xd2" /* mov xzr, 0x7231 */
#define ROOT_MARK_RISCV "\x37\x10\x23\x07"   /* lui zero, 0x7231 */
#define ROOT_MARK_S390X "\xa7\x04\x72\x31"   /* brc 0, 0x7231 */

/* ---- The record ----
 *
 * Only the back end knows where in the frame it lies, so the runtime looks for it there. The
 * unwritten parts of a frame may hold anything, such as the record of a call that an exception or a
 * longjmp ended. But a record of the same code, for a frame at the same address, is in the very
 * place of the present one.
 *
 * Other code may have been unloaded from the same address. So the entry block has a word in it, the
 * key, which differs between any two functions that could have their records in different places.
 */

typedef enum RootRecordWord {
    RECORD_SELF,  /* its own address plus the key, until the function returns */
    RECORD_FRAME, /* as IR_FRAME_ADDRESS */
    RECORD_CODE,  /* the address of the key, which is not aligned */
    RECORD_TABLE,
    RECORD_CALL,  /* the number of the call that the function is making */
    RECORD_HOMES, /* and the rest: each a managed pointer, or the address of a variable */
} RootRecordWord;

/* ---- The table ----
 *
 * It is made of 32-bit little-endian numbers, and is not aligned. Positions count those. The first
 * is the position of the entries, the second is how many there are, and the shapes follow. The
 * table of a thrown value has no entries, and begins with the position of the value's shape. */

enum { TABLE_FIRST_ENTRY, TABLE_ENTRY_COUNT, TABLE_THROWN_SHAPE = 0 };

/* A word of the record is live at some calls that follow one another. */
typedef enum RootEntryField {
    ENTRY_FIRST_CALL,
    ENTRY_CALL_COUNT,
    ENTRY_WORD,
    ENTRY_SHAPE, /* of the variable that the word points to; zero if the word is the root */
    ENTRY_SIZE,
} RootEntryField;

/* A shape tells where a type has managed pointers. It is a list of steps, each a kind and then the
 * numbers shown. Offsets and sizes are in bytes, and a shape is named by its position. */
typedef enum RootStep {
    STEP_END,
    STEP_POINTER, /* offset */
    STEP_REPEAT,  /* offset, shape, count, stride */
    /* offset, shape, the tag's offset, its size, the low and the high half of a first value, and a
     * count. The payload is there if the tag is, or is not, among that many values. */
    STEP_IF,
    STEP_UNLESS,
} RootStep;

enum { POINTER_STEP_SIZE = 2, REPEAT_STEP_SIZE = 5, CHOICE_STEP_SIZE = 8 };

/* What an undefined pointer holds where null would read as a tag. It is no root. */
enum { UNDEFINED_POINTER = 1 };
