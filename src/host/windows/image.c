/* Reads the headers of a loaded PE file. */
#include "host/image.h"

#include "base/number.h"
#include "host/windows/system.h"

HMODULE module_at(const void *address) {
    HMODULE module = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       address, &module);
    return module;
}

static const IMAGE_NT_HEADERS *headers_of(const char *file) {
    return (const IMAGE_NT_HEADERS *)(file + ((const IMAGE_DOS_HEADER *)file)->e_lfanew);
}

/* MinGW's linkers give them a section. Microsoft's puts them at the end of .data, where the file
 * has a part of them too. So this is the whole of the section that has the most. */
Words image_zeroed_variables(const void *code) {
    char *file = code ? (char *)module_at(code) : NULL;
    if (!file) return (Words){0};
    const IMAGE_NT_HEADERS *headers = headers_of(file);
    const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(headers);
    Words words = {0};
    int64_t most = INT64_MIN;
    for (int left = headers->FileHeader.NumberOfSections; left > 0; left--, section++) {
        int64_t zeros = (int64_t)section->Misc.VirtualSize - section->SizeOfRawData;
        if (!(section->Characteristics & IMAGE_SCN_MEM_WRITE) || zeros <= most) continue;
        most = zeros;
        words = (Words){(uintptr_t *)(file + section->VirtualAddress),
                        section->Misc.VirtualSize / sizeof(uintptr_t)};
    }
    return words;
}

/* It is the record that names the debug information. Without one, the header has the time of the
 * link, and the sizes of code and data. */
BuildId image_build_id(const void *code) {
    const char *file = (const char *)module_at(code);
    if (!file) return (BuildId){0};
    const IMAGE_NT_HEADERS *headers = headers_of(file);
    IMAGE_DATA_DIRECTORY list = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_DEBUG];
    const IMAGE_DEBUG_DIRECTORY *entry = (const void *)(file + list.VirtualAddress);
    for (size_t left = list.Size / sizeof *entry; left > 0; left--, entry++)
        if (entry->Type == IMAGE_DEBUG_TYPE_CODEVIEW && entry->AddressOfRawData)
            return (BuildId){file + entry->AddressOfRawData, entry->SizeOfData};
    return (BuildId){headers, offsetof(IMAGE_NT_HEADERS, OptionalHeader.ImageBase)};
}
