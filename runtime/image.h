/* A linked file as a loader would map it, read without running it. Every read is checked against
 * the file's size; one that fails gives zero and marks the image as damaged. */
#pragma once

#include "tenon/runtime.h"

/* Some of the file's bytes, and the address that they are loaded at. */
typedef struct Segment {
    uint64_t address, offset, size;
} Segment;

/* A pointer that the loader fills in, and whose value the file's own bytes do not hold. */
typedef struct Fixup {
    uint64_t address, value;
} Fixup;

typedef struct Image {
    uint8_t *bytes;
    size_t size;
    uint64_t device, inode; /* of the file */
    bool big_endian;
    uint32_t pointer_size;
    Segment *segments;
    size_t segment_count;
    Fixup *fixups; /* by rising address, once the image is open */
    size_t fixup_count;
    uint64_t table; /* its address, or zero */
    struct {
        uint64_t offset, size, names;
    } symbols; /* an ELF file's dynamic ones */
    bool is_unlinked, is_damaged, is_out_of_memory;
} Image;

/* Succeeds only for a file with a table of a known version. Close the image either way. */
tn_status tn_rt_image_open(Image *image, const char *path, tn_problem *problem);
void tn_rt_image_close(Image *image);
/* The failure that the image's marks stand for, if any. */
tn_status tn_rt_image_status(const Image *image, const char *path, tn_problem *problem);

/* By offset in the file. */
bool tn_rt_image_holds(Image *image, uint64_t offset, uint64_t size);
uint64_t tn_rt_image_number(Image *image, uint64_t offset, size_t size);
bool tn_rt_image_has_name(const Image *image, uint64_t offset, const char *name);

/* By address. The first gives the offset of `size` loaded bytes, or one past the file. */
uint64_t tn_rt_image_offset(Image *image, uint64_t address, uint64_t size);
uint64_t tn_rt_image_pointer(Image *image, uint64_t address);

/* For the readers of each format, which fill in all but the bytes. */
void tn_rt_image_add_segment(Image *image, Segment segment);
void tn_rt_image_add_fixup(Image *image, Fixup fixup);
void tn_rt_read_elf(Image *image);
void tn_rt_read_pe(Image *image);
void tn_rt_read_wasm(Image *image);
void tn_rt_read_macho(Image *image);
/* Of a universal file, keeps only the library for this processor, or else the first. */
void tn_rt_choose_macho(Image *image);

/* The offset of an ELF file's dynamic symbol of that name, or zero. */
uint64_t tn_rt_elf_symbol(Image *image, const char *name);
