/* Joining objects into a shared library: their sections, their names, and their references. The
 * fixups are gone through twice, to count the entries that they need and then to settle them. */
#include "object/elf_shared.h"

#include "ir/names.h"

/* ---- Sections ---- */

static Part part_for(const Section *section) {
    const char *name = section->name;
    switch (section->kind) {
    case SECTION_CODE: return section_is_in_family(name, ".text") ? PART_CODE : PART_COUNT;
    case SECTION_RELOCATED: return PART_RELOCATED;
    case SECTION_FRAMES: return PART_FRAMES;
    case SECTION_VARIABLES:
        if (section_is_in_family(name, ".bss") && section->is_zeros) return PART_ZEROS;
        return section_is_in_family(name, ".data") ? PART_VARIABLES : PART_COUNT;
    case SECTION_CONSTANTS:
        /* A linker keeps only the properties that every object has. */
        if (strcmp(name, ".note.gnu.property") == 0) return PART_NONE;
        return section_is_in_family(name, ".note") ? PART_NOTES : PART_CONSTANTS;
    default: return PART_COUNT;
    }
}

/* A gap among the unwind tables would end them. */
static bool place_sections(SharedLibrary *library, Input *input) {
    const Object *object = input->object;
    input->sections = ARENA_ARRAY(&library->arena, Placed, object->sections.count);
    input->globals = ARENA_ARRAY(&library->arena, uint32_t, object->symbols.count);
    for (uint32_t i = 1; input->sections && i < object->sections.count; i++) {
        const Section *section = &object->sections.items[i];
        Part part = part_for(section);
        if (part == PART_COUNT || section->alignment > library->machine->loading.page_size ||
            section->size > INT32_MAX)
            return false;
        Extent *extent = &library->parts[part];
        uint64_t offset = align_up(extent->size, part == PART_FRAMES ? 1 : section->alignment);
        input->sections[i] = (Placed){part, offset};
        extent->size = offset + section->size;
        extent->alignment = max_u64(extent->alignment, section->alignment);
    }
    return input->sections && input->globals;
}

/* ---- Names ---- */

typedef struct GlobalKey {
    const SharedLibrary *library;
    const char *name;
} GlobalKey;

static bool has_name(const void *opaque, uint32_t number) {
    const GlobalKey *key = opaque;
    return strcmp(key->library->globals.items[number].name, key->name) == 0;
}

/* The first of a name counts. One without a name is always new. Zero when memory runs out. */
static uint32_t add_global(SharedLibrary *library, Global global) {
    Heap *heap = &library->job->heap;
    uint32_t hash = global.name ? (uint32_t)hash_bytes(global.name, strlen(global.name)) : 0;
    GlobalKey key = {library, global.name};
    uint32_t number = global.name ? index_find(&library->global_names, hash, has_name, &key) : 0;
    if (number) {
        library->globals.items[number].is_weak &= global.is_weak;
        return number;
    }
    number = library->globals.count;
    if (global.name && !global.symbol &&
        !(global.name = arena_string(&library->arena, global.name, strlen(global.name))))
        return 0;
    if (!global.input || is_exported(library, global.input, global.symbol))
        global.dynamic = ++library->dynamic_count;
    return vector_push(heap, &library->globals, global) &&
                   (!global.name || index_add(heap, &library->global_names, hash, number))
               ? number
               : 0;
}

static bool add_definitions(SharedLibrary *library, Input *input) {
    for (uint32_t i = 1; i < input->object->symbols.count; i++) {
        const ObjectSymbol *symbol = &input->object->symbols.items[i];
        if (symbol->linkage == TN_LINKAGE_COMMON) return false;
        if (!symbol->section || symbol->linkage == TN_LINKAGE_INTERNAL) continue;
        Global global = {symbol->name, input, symbol,
                         .is_weak = symbol->linkage != TN_LINKAGE_EXTERNAL};
        if (!(input->globals[i] = add_global(library, global))) return false;
    }
    return true;
}

/* A hidden import is a linker's to find or to refuse. NULL for that, or when memory runs out. */
static Global *global_of(SharedLibrary *library, const Input *input, const ObjectSymbol *symbol) {
    uint32_t *number = &input->globals[symbol - input->object->symbols.items];
    if (!*number && symbol->section)
        *number = add_global(library, (Global){.input = input, .symbol = symbol});
    else if (!*number && symbol->visibility == TN_VISIBILITY_DEFAULT &&
             symbol->linkage != TN_LINKAGE_INTERNAL)
        *number = add_global(library, (Global){symbol->name, NULL, symbol,
                                               .is_weak = symbol->linkage == TN_LINKAGE_WEAK});
    return *number ? &library->globals.items[*number] : NULL;
}

/* An executable may take an exported variable over. */
static bool is_bound(const SharedLibrary *library, const Input *input, const ObjectSymbol *symbol) {
    return input && (!is_exported(library, input, symbol) || symbol->kind == OBJECT_FUNCTION ||
                     symbol->visibility == TN_VISIBILITY_PROTECTED);
}

/* ---- References ---- */

typedef struct Reference {
    const Input *input; /* and the symbol, if it is bound to a definition */
    const ObjectSymbol *symbol;
    Global *global; /* unless the reference is plainly to the object's own */
} Reference;

static bool resolve(SharedLibrary *library, const Input *input, const Fixup *fixup,
                    bool needs_global, Reference *to) {
    if (fixup->kind == FIXUP_HELPER_CALL) {
        uint32_t number = add_global(library, (Global){.name = helper_name(fixup->target).text});
        to->global = number ? &library->globals.items[number] : NULL;
    } else {
        const ObjectSymbol *symbol = object_target(input->object, fixup);
        *to = (Reference){input, symbol, NULL};
        if (symbol->section && !needs_global &&
            (fixup_is_direct(fixup->kind) || is_bound(library, input, symbol)))
            return true;
        to->global = global_of(library, input, symbol);
    }
    if (!to->global) return false;
    bool is_own = is_bound(library, to->global->input, to->global->symbol);
    to->input = is_own ? to->global->input : NULL;
    to->symbol = to->global->symbol;
    return true;
}

/* A load from the table of addresses becomes the address itself, where it can. */
static bool resolve_and_bypass(SharedLibrary *library, const Input *input, Fixup *fixup,
                               uint8_t *field, Reference *to) {
    if (!resolve(library, input, fixup, fixup_needs_entry(fixup->kind), to)) return false;
    if (fixup->kind != FIXUP_ADDRESS) return true;
    FixupKind kind = to->input ? input->object->isa->bypass_table(field) : FIXUP_TABLE_ENTRY;
    bool is_resolved = kind != FIXUP_TABLE_ENTRY || resolve(library, input, fixup, true, to);
    fixup->kind = kind;
    return is_resolved;
}

static void count_relocation(SharedLibrary *library, const Reference *to) {
    ++*(to->input ? &library->relative_count : &library->symbolic_count);
}

static bool count_fixup(SharedLibrary *library, const Input *input, Part part, const Piece *piece,
                        Fixup fixup) {
    enum { AROUND = 8 };
    uint8_t instruction[2 * AROUND] = {0};
    if (fixup.kind == FIXUP_ADDRESS) {
        uint32_t before = (uint32_t)min_u64(fixup.offset, AROUND);
        memcpy(instruction + AROUND - before, piece->bytes + fixup.offset - before, before + 4);
    }
    Reference to;
    if (fixup_is_thread_local(fixup.kind) ||
        !resolve_and_bypass(library, input, &fixup, instruction + AROUND, &to))
        return false;
    switch (fixup.kind) {
    case FIXUP_CALL:
    case FIXUP_HELPER_CALL:
        if (!to.input && !to.global->call_slot) to.global->call_slot = ++library->call_count;
        return true;
    case FIXUP_TABLE_ENTRY:
    case FIXUP_ENTRY_PAGE:
    case FIXUP_ENTRY_WITHIN_PAGE:
        if (to.global->address_slot) return true;
        to.global->address_slot = ++library->address_count;
        count_relocation(library, &to);
        return true;
    case FIXUP_POINTER: count_relocation(library, &to); return part >= PART_RELOCATED;
    default: return to.input && fixup_is_direct(fixup.kind);
    }
}

static bool count_fixups(SharedLibrary *library, const Input *input) {
    const Object *object = input->object;
    for (uint32_t number = 1; number < object->sections.count; number++)
        for (const Piece *piece = object->sections.items[number].first; piece; piece = piece->next)
            for (uint32_t i = 0; i < piece->fixup_count; i++)
                if (!count_fixup(library, input, input->sections[number].part, piece,
                                 object_fixup(object, &piece->fixups[i])))
                    return false;
    return true;
}

/* ---- Filling the file ---- */

/* The relative ones come first, and the loader is told how many they are. */
typedef struct Filler {
    SharedLibrary *library;
    Elf64_Rela *relative, *symbolic;
} Filler;

static void relocate(Filler *f, uint64_t place, const Reference *to, uint32_t type,
                     int64_t addend) {
    if (!to->input) {
        *f->symbolic++ = (Elf64_Rela){place, ELF64_R_INFO(to->global->dynamic, type), addend};
        return;
    }
    addend += (int64_t)symbol_address(f->library, to->input, to->symbol);
    *f->relative++ = (Elf64_Rela){place, f->library->machine->loading.relative, addend};
    memcpy(f->library->bytes + place, &addend, sizeof addend);
}

static uint64_t address_slot(const SharedLibrary *library, const Global *global) {
    return library->parts[PART_ADDRESSES].start + sizeof(uint64_t) * (global->address_slot - 1);
}

static uint64_t call_entry(const SharedLibrary *library, const Global *global) {
    return library->parts[PART_CALLS].start + library->machine->loading.first_entry_size +
           (uint64_t)ELF_CALL_ENTRY_SIZE * (global->call_slot - 1);
}

static bool settle_fixup(Filler *f, const Input *input, uint64_t place, Fixup fixup) {
    SharedLibrary *library = f->library;
    uint8_t *field = library->bytes + place;
    Reference to;
    if (!resolve_and_bypass(library, input, &fixup, field, &to)) return false;
    if (fixup.kind == FIXUP_POINTER) {
        relocate(f, place, &to, library->machine->relocations[FIXUP_POINTER], fixup.addend);
        return true;
    }
    uint64_t target = fixup_needs_entry(fixup.kind) ? address_slot(library, to.global)
                      : to.input                    ? symbol_address(library, to.input, to.symbol)
                                                    : call_entry(library, to.global);
    return object_settle(input->object, field, fixup.kind,
                         isa_distance(input->object->isa, fixup.kind, place, target) +
                             fixup.addend);
}

static bool fill_sections(Filler *f, const Input *input) {
    const Object *object = input->object;
    for (uint32_t number = 1; number < object->sections.count; number++) {
        Placed placed = input->sections[number];
        const Piece *piece = placed.part ? object->sections.items[number].first : NULL;
        for (; piece; piece = piece->next) {
            uint64_t start = f->library->parts[placed.part].start + placed.offset + piece->offset;
            piece_copy(piece, f->library->bytes + start);
            for (const Fixup *at = piece->fixups; at < piece->fixups + piece->fixup_count; at++)
                if (!settle_fixup(f, input, start + at->offset, object_fixup(object, at)))
                    return false;
        }
    }
    return true;
}

static void fill_tables(Filler *f) {
    SharedLibrary *library = f->library;
    const ElfLoading *loading = &library->machine->loading;
    uint64_t calls = library->parts[PART_CALLS].start;
    uint64_t slots = library->parts[PART_CALL_ADDRESSES].start;
    if (library->call_count)
        loading->write_calls(library->bytes, calls, slots, library->call_count);
    VECTOR_EACH (global, &library->globals) {
        bool is_own = is_bound(library, global->input, global->symbol);
        Reference to = {is_own ? global->input : NULL, global->symbol, global};
        if (global->address_slot)
            relocate(f, address_slot(library, global), &to, loading->address, 0);
        if (!global->call_slot) continue;
        uint64_t slot = slots + sizeof slot * (RESERVED_CALL_ADDRESSES + global->call_slot - 1);
        ((Elf64_Rela *)part_bytes(library, PART_CALL_RELOCATIONS))[global->call_slot - 1] =
            (Elf64_Rela){slot, ELF64_R_INFO(global->dynamic, loading->call), 0};
    }
}

/* ---- The whole ---- */

static bool gather(SharedLibrary *library, ProviderSearch *search, void *data) {
    Input *end = library->inputs + (library->inputs[1].object ? 2 : 1);
    if (!vector_push(&library->job->heap, &library->globals, {0})) return false;
    for (Input *input = library->inputs; input < end; input++)
        if (!place_sections(library, input) || !add_definitions(library, input)) return false;
    for (const Input *input = library->inputs; input < end; input++)
        if (!count_fixups(library, input)) return false;
    VECTOR_EACH (global, &library->globals)
        if (global->name && !global->input && !search(data, global->name, &global->provider))
            return false;
    return true;
}

static bool fill(SharedLibrary *library) {
    Elf64_Rela *relocations = part_bytes(library, PART_RELOCATIONS);
    Filler f = {library, relocations, relocations + library->relative_count};
    for (const Input *input = library->inputs; input < library->inputs + SHARED_INPUT_COUNT;
         input++)
        if (input->object && !fill_sections(&f, input)) return false;
    fill_tables(&f);
    shared_write_symbols(library);
    return shared_finish_file(library);
}

bool elf_write_shared(const Object *object, const Object *support, ProviderSearch *search,
                      void *data, Buffer *file) {
    Job *job = object->job;
    Heap *heap = &job->heap;
    SharedLibrary library = {job,
                             elf_machine(job->module->cx->target),
                             {.heap = heap},
                             {{.object = object}, {.object = support}},
                             .dynamic_names.heap = heap,
                             .needed_versions.heap = heap};
    bool is_written = gather(&library, search, data) && shared_reserve_symbols(&library) &&
                      shared_lay_out(&library, file) && fill(&library);
    if (!is_written) file->length = 0;
    arena_free(&library.arena);
    vector_free(heap, &library.globals);
    index_free(heap, &library.global_names);
    buffer_free(&library.dynamic_names);
    buffer_free(&library.needed_versions);
    vector_free(heap, &library.needed);
    return is_written;
}
