/* The records and numbers of Microsoft's "PE Format", for x86-64. All are little-endian. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { COFF_MACHINE = 0x8664, COFF_SHORT_NAME = 8 };

#pragma pack(push, 1)

typedef struct CoffHeader {
    uint16_t machine, section_count;
    uint32_t time, symbols_at, symbol_count;
    uint16_t optional_header_size, flags;
} CoffHeader;

/* That of a *big* file, whose section numbers have 32 bits. winnt.h has it as
 * ANON_OBJECT_HEADER_BIGOBJ. */
typedef struct CoffBigHeader {
    uint16_t zero, all_ones, version, machine;
    uint32_t time;
    uint8_t class_id[16];
    uint32_t unused[4];
    uint32_t section_count, symbols_at, symbol_count;
} CoffBigHeader;

#define COFF_BIG_CLASS "\xc7\xa1\xba\xd1\xee\xba\xa9\x4b\xaf\x20\xfa\xf6\x6a\xa4\xdc\xb8"

#define COFF_BASE_64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

typedef struct CoffSection {
    char name[COFF_SHORT_NAME]; /* or a slash, and the offset of a string */
    uint32_t loaded_size, address, size, contents_at, relocations_at, lines_at;
    uint16_t relocation_count, line_count;
    uint32_t flags;
} CoffSection;

typedef struct CoffRelocation {
    uint32_t offset, symbol;
    uint16_t type;
} CoffRelocation;

/* As a big file has it. Any other leaves out the upper half of `section`, and the last two bytes of
 * each record that follows a symbol. */
typedef struct CoffSymbol {
    union {
        char text[COFF_SHORT_NAME];
        struct {
            uint32_t zero, offset;
        };
    } name;
    uint32_t value;
    int32_t section;
    uint16_t type;
    uint8_t storage, follower_count;
} CoffSymbol;

enum { COFF_SYMBOL_TAIL = sizeof(CoffSymbol) - offsetof(CoffSymbol, type) };

typedef union CoffFollower {
    struct {
        uint32_t size;
        uint16_t relocation_count, line_count;
        uint32_t checksum;
        uint16_t parent;
        uint8_t selection, unused;
        uint16_t parent_high;
    } section;
    struct {
        uint32_t fallback, search;
    } weak;
    uint8_t bytes[sizeof(CoffSymbol)];
} CoffFollower;

/* An entry of .pdata: offsets from the image's base. */
typedef struct CoffFunction {
    uint32_t begin, end, unwinding;
} CoffFunction;

#pragma pack(pop)

/* A section's flags. */
#define COFF_HAS_CODE 0x20U
#define COFF_HAS_DATA 0x40U
#define COFF_HAS_ZEROS 0x80U
#define COFF_IS_FOR_LINKER 0xa00U
#define COFF_IS_COMDAT 0x1000U
#define COFF_HAS_MANY_RELOCATIONS 0x1000000U /* the first then tells how many */
#define COFF_IS_DISCARDED 0x2000000U
#define COFF_IS_RUN 0x20000000U
#define COFF_IS_READ 0x40000000U
#define COFF_IS_WRITTEN 0x80000000U

/* Four bits there are one more than the alignment's logarithm. They reach 8192, but an image's
 * sections are aligned only to a page, and lld lets the rest go without a word. */
enum { COFF_ALIGNMENT_SHIFT = 20, COFF_LARGEST_ALIGNMENT = 4096 };

/* The field holds the addend. */
typedef enum CoffRelocationType {
    COFF_ADDRESS = 1,
    COFF_IMAGE_OFFSET = 3,
    COFF_DISTANCE = 4, /* from the field's end; each of the next five from one byte further on */
    COFF_LAST_DISTANCE = 9,
    COFF_SECTION_OFFSET = 11,
} CoffRelocationType;

enum { COFF_UNDEFINED = 0, COFF_ABSOLUTE = -1 };
enum { COFF_FUNCTION_TYPE = 0x20 };
enum { COFF_EXTERNAL = 2, COFF_STATIC = 3, COFF_WEAK = 105 };
/* How firmly a weak symbol falls back. lld keeps a name's first fallback, but from version 20 not
 * if that is what Microsoft calls an anti-dependency. */
enum { COFF_SEARCH_ALIAS = 3, COFF_LAST_RESORT = 4 };

typedef enum CoffSelection {
    COFF_NO_COMDAT,
    COFF_UNIQUE,
    COFF_ANY_COPY,
    COFF_WITH_PARENT = 5,
} CoffSelection;

/* The variable that tells which of a thread's blocks has the image's thread-locals. */
#define COFF_THREAD_INDEX "_tls_index"
/* MinGW reaches what may be in another image through a pointer of that name, and the symbol's. */
#define COFF_POINTER_PREFIX ".refptr."
