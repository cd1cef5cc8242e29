/* A shared library's two tables of symbols: the loader's, with its hash table (System V ABI,
 * chapter 5) and versions (Linux Standard Base, "Symbol Versioning"), and the one for tools. */
#include "object/elf_shared.h"

enum { VERSION_GLOBAL = 1 };

static uint32_t elf_hash(const char *name) {
    uint32_t hash = 0;
    for (; *name; name++) {
        hash = (hash << 4) + (uint8_t)*name;
        hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
    }
    return hash;
}

static uint32_t add_name(Buffer *names, const char *name) {
    uint32_t offset = (uint32_t)names->length;
    buffer_append(names, name, strlen(name) + 1);
    return offset;
}

/* ---- Versions. One name of a library or a version is always the same pointer. ---- */

static void add_version(SharedLibrary *library, Provider provider, uint16_t number) {
    Elf64_Vernaux entry = {elf_hash(provider.version), 0, number,
                           add_name(&library->dynamic_names, provider.version), sizeof entry};
    buffer_append(&library->needed_versions, &entry, sizeof entry);
    VECTOR_EACH (global, &library->globals)
        if (global->provider.version == provider.version) global->version = number;
}

/* Each list ends with an entry that leads nowhere. `latest` is where the last library's begins. */
static void add_needed(SharedLibrary *library, const char *name, uint16_t *count, size_t *latest) {
    Buffer *list = &library->needed_versions;
    Elf64_Verneed entry = {1, 0, add_name(&library->dynamic_names, name), sizeof entry, 0};
    size_t start = list->length;
    vector_push(&library->job->heap, &library->needed, entry.vn_file);
    buffer_append(list, &entry, sizeof entry);
    VECTOR_EACH (global, &library->globals) {
        if (global->provider.library != name || global->version) continue;
        add_version(library, global->provider, ++*count);
        entry.vn_cnt++;
    }
    if (list->failed) return;
    memcpy(list->bytes + start, &entry, sizeof entry);
    ((Elf64_Vernaux *)(list->bytes + list->length))[-1].vna_next = 0;
    ((Elf64_Verneed *)(list->bytes + *latest))->vn_next = (uint32_t)(start - *latest);
    *latest = start;
}

/* ---- Sizes ---- */

static bool is_listed(const ObjectSymbol *symbol) {
    return symbol->section && symbol->kind != OBJECT_NOTHING;
}

static void reserve_for_tools(SharedLibrary *library) {
    uint64_t count = 1, names = 1;
    for (const Input *input = library->inputs; input < library->inputs + SHARED_INPUT_COUNT;
         input++) {
        if (!input->object) continue;
        VECTOR_EACH (symbol, &input->object->symbols) {
            if (!is_listed(symbol) || is_exported(library, input, symbol)) continue;
            count++;
            names += strlen(symbol->name) + 1;
        }
    }
    library->parts[PART_SYMBOLS].info = (uint32_t)count;
    part_reserve(library, PART_SYMBOLS, (count + library->dynamic_count) * sizeof(Elf64_Sym), 8);
    part_reserve(library, PART_NAMES, names + library->dynamic_names.length, 1);
}

static uint32_t bucket_count(const SharedLibrary *library) {
    return library->dynamic_count / 2 | 1;
}

bool shared_reserve_symbols(SharedLibrary *library) {
    uint64_t count = library->dynamic_count + 1;
    uint16_t versions = VERSION_GLOBAL;
    size_t latest = 0;
    add_name(&library->dynamic_names, "");
    VECTOR_EACH (global, &library->globals) {
        if (global->dynamic) global->name_offset = add_name(&library->dynamic_names, global->name);
        if (global->provider.library && !global->version)
            add_needed(library, global->provider.library, &versions, &latest);
    }
    part_reserve(library, PART_HASH, (2 + bucket_count(library) + count) * sizeof(uint32_t), 8);
    part_reserve(library, PART_DYNAMIC_SYMBOLS, count * sizeof(Elf64_Sym), 8);
    part_reserve(library, PART_DYNAMIC_NAMES, library->dynamic_names.length, 1);
    part_reserve(library, PART_VERSIONS, library->needed.count ? count * sizeof versions : 0, 2);
    part_reserve(library, PART_NEEDED_VERSIONS, library->needed_versions.length, 8);
    library->parts[PART_DYNAMIC_SYMBOLS].info = 1;
    library->parts[PART_NEEDED_VERSIONS].info = library->needed.count;
    reserve_for_tools(library);
    return !library->job->error;
}

/* ---- Contents ---- */

static Elf64_Sym definition_entry(const SharedLibrary *library, const Input *input,
                                  const ObjectSymbol *symbol, uint32_t name, uint8_t binding) {
    uint8_t type = symbol->kind == OBJECT_FUNCTION ? STT_FUNC
                   : symbol->kind == OBJECT_DATA   ? STT_OBJECT
                                                   : STT_NOTYPE;
    return (Elf64_Sym){name,
                       ELF64_ST_INFO(binding, type),
                       symbol->visibility == TN_VISIBILITY_PROTECTED ? STV_PROTECTED : STV_DEFAULT,
                       library->parts[input->sections[symbol->section].part].number,
                       symbol_address(library, input, symbol),
                       symbol->size};
}

static Elf64_Sym dynamic_entry(const SharedLibrary *library, const Global *global) {
    uint8_t binding = global->is_weak ? STB_WEAK : STB_GLOBAL;
    if (global->input)
        return definition_entry(library, global->input, global->symbol, global->name_offset,
                                binding);
    uint8_t type = !global->provider.library      ? STT_NOTYPE
                   : global->provider.is_variable ? STT_OBJECT
                                                  : STT_FUNC;
    return (Elf64_Sym){.st_name = global->name_offset, .st_info = ELF64_ST_INFO(binding, type)};
}

static void write_for_loader(const SharedLibrary *library) {
    Elf64_Sym *entries = part_bytes(library, PART_DYNAMIC_SYMBOLS);
    uint16_t *versions = part_bytes(library, PART_VERSIONS);
    uint32_t *table = part_bytes(library, PART_HASH), *buckets = table + 2;
    table[0] = bucket_count(library);
    table[1] = library->dynamic_count + 1;
    VECTOR_EACH (global, &library->globals) {
        if (!global->dynamic) continue;
        entries[global->dynamic] = dynamic_entry(library, global);
        if (library->needed.count)
            versions[global->dynamic] = global->version ? global->version : VERSION_GLOBAL;
        uint32_t *bucket = &buckets[elf_hash(global->name) % table[0]];
        buckets[table[0] + global->dynamic] = *bucket;
        *bucket = global->dynamic;
    }
    const Buffer *names = &library->dynamic_names, *needed = &library->needed_versions;
    memcpy(part_bytes(library, PART_DYNAMIC_NAMES), names->bytes, names->length);
    memcpy(part_bytes(library, PART_NEEDED_VERSIONS), buffer_text(needed), needed->length);
}

/* Its names begin with the loader's, so that it can end with the loader's entries. */
static void write_for_tools(const SharedLibrary *library) {
    Elf64_Sym *entry = (Elf64_Sym *)part_bytes(library, PART_SYMBOLS) + 1;
    char *names = part_bytes(library, PART_NAMES);
    size_t used = library->dynamic_names.length;
    memcpy(names, library->dynamic_names.bytes, used);
    for (const Input *input = library->inputs; input < library->inputs + SHARED_INPUT_COUNT;
         input++) {
        if (!input->object) continue;
        VECTOR_EACH (symbol, &input->object->symbols) {
            if (!is_listed(symbol) || is_exported(library, input, symbol)) continue;
            *entry++ = definition_entry(library, input, symbol, (uint32_t)used, STB_LOCAL);
            size_t size = strlen(symbol->name) + 1;
            memcpy(names + used, symbol->name, size);
            used += size;
        }
    }
    memcpy(entry, (const Elf64_Sym *)part_bytes(library, PART_DYNAMIC_SYMBOLS) + 1,
           library->dynamic_count * sizeof *entry);
}

void shared_write_symbols(SharedLibrary *library) {
    write_for_loader(library);
    write_for_tools(library);
}
