#include "backend/llvm/mingw.h"

#include "ir/linkage.h"
#include "object/coff.h"

static const char *name_of(LLVMValueRef global) {
    size_t length;
    return llvm.GetValueName2(global, &length);
}

static bool is_local(LLVMValueRef global) {
    LLVMLinkage linkage = llvm.GetLinkage(global);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

/* It gives one value, and has no effect that matters without that. */
static LLVMValueRef call_assembly(Emitter *e, Machine result, const char *text,
                                  const char *constraints, LLVMValueRef operand) {
    unsigned count = operand != NULL;
    LLVMTypeRef type =
        llvm.FunctionType(e->scalars[result], &e->scalars[MACHINE_POINTER], count, false);
    LLVMValueRef assembly =
        llvm.GetInlineAsm(type, text, strlen(text), constraints, strlen(constraints), false, false,
                          LLVMInlineAsmDialectATT, false);
    return llvm.BuildCall2(e->builder, type, assembly, &operand, count, "");
}

/* ---- Groups ---- */

static LLVMValueRef leader_of(const Emitter *e, LLVMValueRef global) {
    LLVMComdatRef comdat = llvm.IsAGlobalObject(global) ? llvm.GetComdat(global) : NULL;
    return comdat ? (LLVMValueRef)map_get(&e->leaders, (uintptr_t)comdat) : NULL;
}

static void find_leaders(Emitter *e) {
    for (uint32_t group = 1; group <= module_group_count(e->source); group++) {
        const char *name = module_group_name(e->source, group);
        LLVMValueRef leader = llvm.GetNamedFunction(e->module, name);
        if (!leader) leader = llvm.GetNamedGlobal(e->module, name);
        if (leader && llvm.GetComdat(leader) == llvm.GetOrInsertComdat(e->module, name))
            map_put(&e->heap, &e->leaders, (uintptr_t)llvm.GetComdat(leader), (uintptr_t)leader);
    }
}

/* A function that calls `function` only if this object's copy of `leader` has stayed. */
static LLVMValueRef add_guard(Emitter *e, LLVMValueRef function, LLVMValueRef leader) {
    LLVMValueRef own = llvm.AddAlias2(e->module, e->scalars[MACHINE_I8], 0, leader, "copy.tn");
    llvm.SetLinkage(own, LLVMPrivateLinkage);
    LLVMTypeRef type = llvm.FunctionType(e->scalars[MACHINE_NONE], NULL, 0, false);
    LLVMValueRef guard = llvm.AddFunction(e->module, "guard.tn", type);
    llvm.SetLinkage(guard, LLVMInternalLinkage);
    LLVMBasicBlockRef blocks[3];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = llvm.AppendBasicBlockInContext(e->context, guard, "");
    llvm.PositionBuilderAtEnd(e->builder, blocks[0]);
    llvm.SetCurrentDebugLocation2(e->builder, NULL);
    LLVMValueRef place = call_assembly(e, MACHINE_I32, "movl $$${1:p}@IMGREL, $0", "=r,^Ws", own);
    LLVMValueRef has_stayed =
        llvm.BuildICmp(e->builder, LLVMIntNE, place, llvm_integer(e, MACHINE_I32, 0), "");
    llvm.BuildCondBr(e->builder, has_stayed, blocks[1], blocks[2]);
    llvm.PositionBuilderAtEnd(e->builder, blocks[1]);
    llvm.BuildCall2(e->builder, type, function, NULL, 0, "");
    llvm.BuildBr(e->builder, blocks[2]);
    llvm.PositionBuilderAtEnd(e->builder, blocks[2]);
    llvm.BuildRetVoid(e->builder);
    return guard;
}

/* An entry has a priority, a function, and the symbol that it goes with. */
static LLVMValueRef guarded_entry(Emitter *e, LLVMValueRef entry) {
    LLVMValueRef leader = leader_of(e, llvm.GetOperand(entry, 2));
    if (!leader) return entry;
    LLVMValueRef parts[] = {llvm.GetOperand(entry, 0),
                            add_guard(e, llvm.GetOperand(entry, 1), leader),
                            llvm.ConstNull(e->scalars[MACHINE_POINTER])};
    return llvm.ConstStructInContext(e->context, parts, COUNT_OF(parts), false);
}

static void guard_entries(Emitter *e, const char *name) {
    LLVMValueRef list = llvm.GetNamedGlobal(e->module, name);
    uint32_t count = list ? (uint32_t)llvm.GetNumOperands(llvm.GetInitializer(list)) : 0;
    if (count == 0) return;
    LLVMValueRef *entries = ARENA_ARRAY(&e->scratch, LLVMValueRef, count);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = guarded_entry(e, llvm.GetOperand(llvm.GetInitializer(list), i));
    llvm.SetInitializer(list, llvm.ConstArray2(llvm.TypeOf(*entries), entries, count));
}

/* GNU's linker takes sections for copies only if they have one name. Left to itself, LLVM gives a
 * cold function another, and does not end a named section as it does the usual ones. */
static void make_copy(Emitter *e, LLVMValueRef global) {
    const char *key = name_of(global);
    llvm.SetComdat(global, llvm.GetOrInsertComdat(e->module, key));
    const char *section = llvm.GetSection(global);
    if (!section && !llvm.IsAFunction(global)) return;
    e->text.length = 0;
    buffer_format(&e->text, "%s$%s", section ? section : ".text", key);
    llvm.SetSection(global, buffer_text(&e->text));
}

/* An internal function leaves the group, for LLVM would tie its unwind data to a leader's code. */
static void arrange_member(Emitter *e, LLVMValueRef global) {
    if (!leader_of(e, global)) return;
    if (!is_local(global)) {
        make_copy(e, global);
    } else if (llvm.IsAFunction(global)) {
        llvm.SetComdat(global, NULL);
        if (!llvm.GetSection(global)) llvm_set_apart(e, global, name_of(global));
    }
}

/* A member's other name comes and goes with it, and need not be weak. LLVM lets no alias tell a
 * section's copies, so an internal member takes the name over. */
static void arrange_alias(Emitter *e, LLVMValueRef alias) {
    LLVMValueRef global = llvm.AliasGetAliasee(alias);
    if (is_local(alias) || !leader_of(e, global)) return;
    llvm.SetLinkage(alias, LLVMExternalLinkage);
    if (!is_local(global)) return;
    const char *name = arena_string(&e->scratch, name_of(alias), strlen(name_of(alias)));
    llvm.SetValueName2(alias, "", 0);
    llvm.SetValueName2(global, name, strlen(name));
    llvm.SetLinkage(global, LLVMExternalLinkage);
    llvm.SetVisibility(global, llvm.GetVisibility(alias));
    llvm.SetLinkage(alias, LLVMPrivateLinkage);
}

static void arrange_members(Emitter *e) {
    for (LLVMValueRef alias = llvm.GetFirstGlobalAlias(e->module); alias;
         alias = llvm.GetNextGlobalAlias(alias))
        arrange_alias(e, alias);
    for (LLVMValueRef function = llvm.GetFirstFunction(e->module); function;
         function = llvm.GetNextFunction(function))
        arrange_member(e, function);
    for (LLVMValueRef variable = llvm.GetFirstGlobal(e->module); variable;
         variable = llvm.GetNextGlobal(variable))
        arrange_member(e, variable);
}

void llvm_arrange_groups(Emitter *e) {
    if (!e->source->groups) return;
    find_leaders(e);
    guard_entries(e, "llvm.global_ctors");
    guard_entries(e, "llvm.global_dtors");
    arrange_members(e);
}

/* ---- Thread-locals that are realigned ---- */

LLVMValueRef llvm_with_slack(Emitter *e, const Symbol *variable, LLVMValueRef value) {
    uint32_t slack = coff_thread_slack(e->job, variable);
    if (!slack) return value;
    LLVMValueRef parts[] = {value, llvm.ConstNull(llvm_bytes_type(e, slack))};
    return llvm.ConstStructInContext(e->context, parts, COUNT_OF(parts), true);
}

LLVMValueRef llvm_realigned(Emitter *e, const Symbol *variable, LLVMValueRef place) {
    if (!coff_thread_slack(e->job, variable)) return place;
    CoffRealigning code = coff_realigning(e->job, variable);
    e->text.length = 0;
    for (size_t i = 0; i < sizeof code.bytes; i++)
        buffer_format(&e->text, i ? ",%u" : ".byte %u", code.bytes[i]);
    return call_assembly(e, MACHINE_POINTER, buffer_text(&e->text),
                         "={rax},0,~{rcx},~{rdx},~{r8},~{flags}", place);
}

/* ---- Thread-locals. LLVM's own instructions share one block among all variables, and are strewn
 * about, so no loader could send them elsewhere. ---- */

/* The bytes that x64/isa.c looks for, from COFF_UNREADY_PREFIX up to the variable's name. */
#define READ_THREAD_BLOCK           \
    ".byte 0x42\n"                  \
    "movl _tls_index(%rip), %eax\n" \
    "movq %gs:0x58, %rcx\n"         \
    "movq (%rcx,%rax,8), %rax\n"    \
    "leaq \""

/* Versions of LLVM's assembler disagree on escapes, so a name that needs one is left unmarked. */
static void mark_thread_local(Emitter *e, LLVMValueRef call) {
    const char *name = name_of(llvm.GetOperand(call, 0));
    if (strpbrk(name, "\"\\\n\1")) return;
    e->text.length = 0;
    buffer_add(&e->text, READ_THREAD_BLOCK);
    for (; *name; name++) buffer_format(&e->text, *name == '$' ? "$%c" : "%c", *name);
    buffer_add(&e->text, "\"@SECREL32(%rax), %rax");
    llvm.PositionBuilderBefore(e->builder, call);
    llvm.ReplaceAllUsesWith(call, call_assembly(e, MACHINE_POINTER, buffer_text(&e->text),
                                                "={rax},~{rcx},~{flags}", NULL));
    llvm.InstructionEraseFromParent(call);
}

void llvm_mark_thread_locals(Emitter *e) {
    LLVMValueRef intrinsic = llvm.GetNamedFunction(e->module, THREAD_LOCAL_INTRINSIC ".p0");
    for (LLVMUseRef use = intrinsic ? llvm.GetFirstUse(intrinsic) : NULL, next; use; use = next) {
        next = llvm.GetNextUse(use);
        mark_thread_local(e, llvm.GetUser(use));
    }
}
