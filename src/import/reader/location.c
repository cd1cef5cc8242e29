/* Line tables: the file, line and column of each instruction, and the calls it was inlined by. */
#include "import/reader/reader.h"

/* Positions among the operands of a scope's metadata. */
enum { OUTER_SCOPE = 1, SUBPROGRAM_NAME = 2, DEEPEST_FRAME = 256 };

static uint32_t list_file(Reader *r, LLVMMetadataRef scope) {
    LLVMMetadataRef file = reading.DIScopeGetFile(scope);
    uint32_t known = recall(&r->files, file);
    if (known || !file) return known;
    unsigned name_length, folder_length;
    const char *name = reading.DIFileGetFilename(file, &name_length);
    const char *folder = reading.DIFileGetDirectory(file, &folder_length);
    if (name_length == 0) return 0;
    Buffer path = {.heap = &r->heap};
    if (name[0] != '/' && folder_length) buffer_format(&path, "%.*s/", (int)folder_length, folder);
    buffer_append(&path, name, name_length);
    Text text = list_text(r, path.bytes, path.length);
    buffer_free(&path);
    return remember(r, &r->files, file, LIST(r, files, text));
}

static uint32_t add_location(Reader *r, ListedLocation location) {
    if (r->listing.locations.count == 0) {
        (void)LIST(r, locations, {0});
        (void)LIST(r, frames, {0});
    }
    return LIST(r, locations, location);
}

uint32_t list_source(Reader *r, LLVMMetadataRef subprogram) {
    if (!subprogram) return 0;
    return add_location(r, (ListedLocation){.file = list_file(r, subprogram),
                                            .line = reading.DISubprogramGetLine(subprogram)});
}

static LLVMValueRef operand_of(const Reader *r, LLVMMetadataRef node, unsigned index) {
    return reading.GetOperand(reading.MetadataAsValue(r->context, node), index);
}

static uint32_t list_frame(Reader *r, LLVMMetadataRef call, LLVMMetadataRef scope) {
    uint32_t known = recall(&r->body.frames, call);
    if (known || !call) return known;
    ListedFrame frame = {.call = list_location(r, call)};
    uint32_t outer = r->listing.locations.items[frame.call].frame;
    frame.depth = r->listing.frames.items[outer].depth + 1;
    if (frame.depth > DEEPEST_FRAME) return outer;
    while (reading.GetMetadataKind(scope) != LLVMDISubprogramMetadataKind)
        scope = reading.ValueAsMetadata(operand_of(r, scope, OUTER_SCOPE));
    LLVMValueRef name = operand_of(r, scope, SUBPROGRAM_NAME);
    unsigned length = 0;
    const char *text = name ? reading.GetMDString(name, &length) : NULL;
    frame.name = list_lasting_text(r, text, length);
    frame.source = list_source(r, scope);
    return remember(r, &r->body.frames, call, LIST(r, frames, frame));
}

uint32_t list_location(Reader *r, LLVMMetadataRef location) {
    uint32_t known = recall(&r->body.locations, location);
    if (known || !location) return known;
    LLVMMetadataRef scope = reading.DILocationGetScope(location);
    ListedLocation listed = {list_file(r, scope), reading.DILocationGetLine(location),
                             reading.DILocationGetColumn(location),
                             list_frame(r, reading.DILocationGetInlinedAt(location), scope)};
    return remember(r, &r->body.locations, location, add_location(r, listed));
}
