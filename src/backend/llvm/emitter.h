/* The state of one unit's translation to an LLVM module. All that takes an Emitter runs under a
 * guard: nothing returns a failure, and no allocation needs a test. */
#pragma once

#include "backend/llvm/library.h"
#include "base/vector.h"
#include "code/unit.h"
#include "debug/type.h"
#include "libllvm/guard.h"
#include "target/processor.h"

typedef struct Debug Debug;

typedef struct Emitter {
    Job *job;
    const tn_module *source;
    const Target *target;
    const Unit *unit;
    bool optimizes;
    bool writes_assembly; /* which GNU as must be able to read */

    Heap heap;
    Arena arena;   /* lasts for the unit */
    Arena scratch; /* rewound after each definition */
    Buffer text;   /* for names */

    Processor processor;      /* as chosen, or else the target's defaults */
    const Symbol *featured;   /* the latest function with features of its own */
    const char *own_features; /* and all that it has */
    bool has_intrinsics;      /* that the front end named */
    bool has_root_records;

    const char *triple;
    LLVMTargetMachineRef machine;
    LLVMTargetDataRef layout;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder, slot_builder;
    LLVMDIBuilderRef debug_builder;
    Debug *debug; /* NULL without debug information */

    LLVMTypeRef scalars[MACHINE_SCALAR_COUNT];
    LLVMTypeRef word;               /* the integer as wide as a pointer */
    Map roles;                      /* by SymbolId */
    Map globals;                    /* by SymbolId: an LLVMValueRef */
    Map shapes;                     /* by Type: a Shape */
    Map signatures;                 /* by AbiPlan */
    Map debug_files;                /* by tn_file */
    Map section_kinds;              /* by the hash of a name */
    Map section_traits;             /* by the hash of a name */
    Map leaders;                    /* for MinGW, by COMDAT: the member that has its name */
    LLVMMetadataRef *alias_classes; /* by AliasId, once there is one */
    DebugTypes debug_types;
} Emitter;

/* A vector even if it has one lane. */
static inline LLVMTypeRef llvm_exact_type(const Emitter *e, Machine type) {
    LLVMTypeRef lane = e->scalars[machine_lane(type)];
    return machine_lanes(type) ? llvm.VectorType(lane, machine_lanes(type)) : lane;
}

/* Within a function a vector of one lane is that lane: LLVM dies of some arithmetic on them. */
static inline LLVMTypeRef llvm_type(const Emitter *e, Machine type) {
    return llvm_exact_type(e, machine_lanes(type) == 1 ? machine_lane(type) : type);
}

/* In memory a bool, and each lane of a vector of them, is a byte. */
static inline Machine llvm_stored(Machine type) {
    if (machine_lane(type) != MACHINE_BOOL) return type;
    return machine_vector(MACHINE_I8, machine_lanes(type));
}

static inline LLVMTypeRef llvm_bytes_type(const Emitter *e, uint64_t size) {
    return llvm.ArrayType2(e->scalars[MACHINE_I8], size);
}

static inline LLVMValueRef llvm_integer(const Emitter *e, Machine type, uint64_t value) {
    return llvm.ConstInt(e->scalars[type], value, false);
}

static inline LLVMValueRef llvm_word(const Emitter *e, uint64_t value) {
    uint64_t mask = (uint64_t)low_bits(8 * e->target->facts.pointer_size);
    return llvm.ConstInt(e->word, value & mask, false);
}

/* ---- machine.c ---- */

void llvm_create_machine(Emitter *e);
/* Takes a text that LLVM has allocated, and gives a copy that lasts for the unit. */
const char *llvm_keep_message(Emitter *e, char *message);

/* ---- features.c ---- */

/* Sets `processor`. */
void llvm_choose_processor(Emitter *e);
Processor llvm_processor_of(Emitter *e, const Symbol *function);
void llvm_add_features(Emitter *e, LLVMValueRef function, const Symbol *symbol);

/* ---- processor.c ---- */

void llvm_check_processor(const Emitter *e, Processor chosen);

/* ---- section.c ---- */

void llvm_check_section(Emitter *e, const Symbol *symbol);
void llvm_check_coff_limits(Emitter *e);

/* ---- symbol.c ---- */

/* Declares all that the unit defines or borrows. */
void llvm_declare_unit(Emitter *e);
/* The function or variable itself, declared at first need. */
LLVMValueRef llvm_global(Emitter *e, const Symbol *symbol);
/* What a reference to the symbol means. */
LLVMValueRef llvm_reference(Emitter *e, SymbolId id);
/* The same for a call, which needs no exported name. */
LLVMValueRef llvm_callee(Emitter *e, SymbolId id);
/* Whether the unit gives a definition, if only for the optimiser to look into. */
bool llvm_gives_definition(const Emitter *e, SymbolId id);

/* ---- stand_in.c ---- */

/* Once the optimiser has run: leaves no copy or fill that would call a taken name. */
void llvm_redirect_copies(Emitter *e);

/* ---- linkage.c ---- */

/* What the unit has of a symbol. */
typedef enum Role { ROLE_DECLARED, ROLE_DEFINED, ROLE_BORROWED } Role;

void llvm_set_linkage(Emitter *e, LLVMValueRef global, const Symbol *symbol, Role role,
                      const char *name);
/* Lets a linker drop it by itself, if the options ask for that. */
void llvm_set_apart(Emitter *e, LLVMValueRef global, const char *name);
/* The first comes before any symbol is declared, and the last after all of the unit's own. */
void llvm_survey_sections(Emitter *e);
bool llvm_is_constant(const Emitter *e, const Symbol *symbol, Role role);
void llvm_add_lists(Emitter *e);

/* COFF has no table of addresses, and no helper for thread-locals. So for a JIT every address is
 * whole, and a thread-local passes for a variable whose address the loader's helper takes. */
static inline bool llvm_is_for_windows_jit(const Emitter *e) {
    return e->job->exposures && e->target->object_format == OBJECT_COFF;
}

/* Outside ELF, LLVM is left to find the place for a constructor's or a destructor's entry. */
static inline bool llvm_lists_startup(const Emitter *e, const Symbol *symbol) {
    return symbol->is_startup && job_file_format(e->job) != OBJECT_ELF;
}

/* ---- attribute.c ---- */

LLVMAttributeRef llvm_attribute(Emitter *e, const char *name, uint64_t value);
void llvm_add_text_attribute(Emitter *e, LLVMValueRef function, const char *key, const char *value);
/* What callers may assume, and what only the function's own code needs. */
void llvm_add_promises(Emitter *e, LLVMValueRef function, const Symbol *symbol);
void llvm_add_body_attributes(Emitter *e, LLVMValueRef function, const Symbol *symbol);
/* Once the module is optimised. */
void llvm_keep_borrowers_frames(Emitter *e);

/* ---- constant.c ---- */

/* A scalar from its bits. */
LLVMValueRef llvm_scalar(Emitter *e, Machine type, uint128 bits);
LLVMValueRef llvm_constant(Emitter *e, const Constant *constant);
/* The type that llvm_constant will give it, found without a look at any symbol. */
LLVMTypeRef llvm_constant_type(Emitter *e, const Constant *constant);

/* ---- body.c ---- */

void llvm_define_function(Emitter *e, const Symbol *symbol);
