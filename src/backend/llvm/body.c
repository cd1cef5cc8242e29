/* Walks a function's blocks, makes its leaves at first use, and hands each instruction to the file
 * that translates its kind. */
#include "backend/llvm/body.h"

#include "backend/llvm/debug.h"
#include "ir/shortcut.h"

LLVMValueRef llvm_slot(Body *body, LLVMTypeRef type, uint32_t alignment) {
    LLVMValueRef slot = llvm.BuildAlloca(body->emitter->slot_builder, type, "");
    llvm.SetAlignment(slot, alignment);
    return slot;
}

LLVMValueRef llvm_make_leaf(Body *body, IrRef ref) {
    Emitter *e = body->emitter;
    const IrInstruction *leaf = &body->ir->instructions[ref];
    LLVMValueRef value;
    switch (leaf->op) {
    case IR_CONSTANT: value = llvm_scalar(e, leaf->type, ir_number(leaf)); break;
    case IR_WIDE: value = llvm_scalar(e, leaf->type, body->ir->wides[leaf->a]); break;
    case IR_SLOT: value = llvm_slot(body, llvm_bytes_type(e, leaf->b), leaf->a); break;
    default: value = llvm_reference(e, leaf->a); break;
    }
    return body->values[ref] = value;
}

LLVMBasicBlockRef llvm_next_block(Body *body) {
    LLVMBasicBlockRef block = llvm.CreateBasicBlockInContext(body->emitter->context, "");
    llvm.InsertExistingBasicBlockAfterInsertBlock(body->builder, block);
    return block;
}

LLVMValueRef llvm_intrinsic(Body *body, const char *name, LLVMTypeRef overload,
                            LLVMValueRef *arguments, unsigned count) {
    unsigned id = llvm.LookupIntrinsicID(name, strlen(name));
    LLVMValueRef function =
        llvm.GetIntrinsicDeclaration(body->emitter->module, id, &overload, overload ? 1 : 0);
    return llvm.BuildCall2(body->builder, llvm.GlobalGetValueType(function), function, arguments,
                           count, "");
}

LLVMValueRef llvm_widen_bools(Body *body, LLVMValueRef value, Machine type, Machine wide) {
    if (type == wide) return value;
    return llvm.BuildZExt(body->builder, value, llvm_type(body->emitter, wide), "");
}

LLVMValueRef llvm_narrow_bools(Body *body, LLVMValueRef value, Machine wide, Machine type) {
    if (type == wide) return value;
    return llvm.BuildTrunc(body->builder, value, llvm_type(body->emitter, type), "");
}

LLVMValueRef llvm_to_exact(Body *body, LLVMValueRef value, Machine type) {
    if (machine_lanes(type) != 1) return value;
    return llvm.BuildCast(body->builder, LLVMBitCast, value, llvm_exact_type(body->emitter, type),
                          "");
}

LLVMValueRef llvm_from_exact(Body *body, LLVMValueRef value, Machine type) {
    if (machine_lanes(type) != 1) return value;
    return llvm.BuildCast(body->builder, LLVMBitCast, value, llvm_type(body->emitter, type), "");
}

static LLVMValueRef emit_instruction(Body *body, const IrInstruction *in) {
    LLVMValueRef special =
        body->emitter->source->stand_ins ? llvm_emit_by_stand_in(body, in) : NULL;
    if (!special && body->wants_plain_forms) special = llvm_emit_plain_form(body, in);
    if (special) return special;
    switch (ir_operations[in->op].family) {
    case FAMILY_MEMORY: return llvm_emit_memory(body, in);
    case FAMILY_ATOMIC: return llvm_emit_atomic(body, in);
    case FAMILY_INTEGER: return llvm_emit_integer(body, in);
    case FAMILY_FLOAT: return llvm_emit_float(body, in);
    case FAMILY_CHOICE: return llvm_emit_choice(body, in);
    case FAMILY_CONVERSION: return llvm_emit_cast(body, in);
    case FAMILY_LANES: return llvm_emit_lanes(body, in);
    case FAMILY_PROMISE: llvm_emit_promise(body, in); return NULL;
    case FAMILY_MACHINE: return llvm_emit_statement(body, in);
    case FAMILY_CALL: return llvm_emit_call(body, in);
    case FAMILY_EXCEPTION: return llvm_emit_exception(body, in);
    default: llvm_emit_terminator(body, in); return NULL;
    }
}

static void emit_block(Body *body, uint32_t index) {
    const IrBlock *block = &body->ir->blocks[index];
    llvm.PositionBuilderAtEnd(body->builder, body->blocks[index]);
    for (IrRef ref = block->first; ref < block->end; ref++) {
        if (body->scopes) llvm_debug_locate(body, ref);
        const IrInstruction *in = &body->ir->instructions[ref];
        body->values[ref] = emit_instruction(body, in);
        if (body->noted_stack && ir_operations[in->op].traits & IR_STACK) llvm_note_stack(body);
    }
}

/* Slots belong at the start of the entry block, wherever they are first used. They are put before
 * a marker, which this returns. */
static LLVMValueRef begin_entry_block(Body *body) {
    Emitter *e = body->emitter;
    llvm.PositionBuilderAtEnd(body->builder, body->blocks[0]);
    llvm.SetCurrentDebugLocation2(body->builder, NULL);
    LLVMValueRef marker = llvm.BuildAlloca(body->builder, e->scalars[MACHINE_I8], "");
    llvm.PositionBuilderBefore(e->slot_builder, marker);
    return marker;
}

/* The optimiser finds its own shortcuts, and needs the hints that these would pass by. */
static void create_blocks(Body *body) {
    Emitter *e = body->emitter;
    uint32_t count = body->ir->block_count, *entries = ARENA_ARRAY(&e->scratch, uint32_t, count);
    body->destinations = ARENA_ARRAY(&e->scratch, uint32_t, count);
    if (!e->optimizes) {
        ir_find_shortcuts(body->ir, e->debug, body->destinations);
        ir_count_entries(body->ir, e->debug, body->destinations, entries);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (e->optimizes) body->destinations[i] = i;
        if (e->optimizes || i == 0 || entries[i])
            body->blocks[i] = llvm.AppendBasicBlockInContext(e->context, body->function, "");
    }
}

void llvm_define_function(Emitter *e, const Symbol *symbol) {
    bool wants_plain_forms = !e->optimizes && e->target->architecture == ARCH_X86_64;
    const IrFunction *ir = symbol->body;
    if (wants_plain_forms) ir = ir_lower(ir, &e->scratch, llvm_fast_selector_lacks, NULL);
    Body body = {
        .emitter = e,
        .builder = e->builder,
        .ir = ir,
        .signature = llvm_signature(e, ir->plan),
        .function = llvm_global(e, symbol),
        .values = ARENA_ARRAY(&e->scratch, LLVMValueRef, ir->instruction_count),
        .blocks = ARENA_ARRAY(&e->scratch, LLVMBasicBlockRef, ir->block_count),
        .wants_plain_forms = wants_plain_forms,
    };
    llvm_add_body_attributes(e, body.function, symbol);
    create_blocks(&body);
    body.slots_end = begin_entry_block(&body);
    llvm_receive_parameters(&body);
    if (ir->exceptions) llvm_prepare_landings(&body);
    if (e->debug) llvm_debug_function(&body, symbol);
    for (uint32_t i = 0; i < ir->block_count; i++)
        if (body.destinations[i] == i) emit_block(&body, i);
    llvm.InstructionEraseFromParent(body.slots_end);
}
