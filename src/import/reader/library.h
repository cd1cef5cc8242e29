/* What the reader calls in LLVM, through pointers: `reading.TypeOf` is LLVMTypeOf. */
#pragma once

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Error.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>
#include <stdbool.h>

#if TENON_LLVM_MAJOR >= 22
#define NEWER_FUNCTIONS(X) X(GetSwitchCaseValue)
#else
#define NEWER_FUNCTIONS(X)
#endif

/* clang-format off */
#define READING_FUNCTIONS(X)                                                                       \
    X(ABIAlignmentOfType) X(ABISizeOfType) X(AliasGetAliasee) X(BuildLShr) X(ByteOrder)            \
    X(ConstBitCast) X(ConstInt) X(ConstIntGetSExtValue) X(ConstIntGetZExtValue) X(ConstTrunc)      \
    X(ContextCreate) X(ContextSetDiagnosticHandler) X(ContextSetDiscardValueNames)                 \
    X(CountIncoming) X(CountParamTypes) X(CountStructElementTypes) X(CreateBuilderInContext)       \
    X(CreateMemoryBufferWithMemoryRange) X(CreateMemoryBufferWithMemoryRangeCopy)                  \
    X(DIFileGetDirectory) X(DIFileGetFilename) X(DILocationGetColumn) X(DILocationGetInlinedAt)    \
    X(DILocationGetLine) X(DILocationGetScope) X(DIScopeGetFile) X(DISubprogramGetLine)            \
    X(GetAggregateElement) X(GetAlignment) X(GetAllocatedType) X(GetArrayLength2)                  \
    X(GetAtomicRMWBinOp) X(GetAttributeCountAtIndex) X(GetAttributesAtIndex)                       \
    X(GetBitcodeModuleInContext2) X(GetBlockAddressBasicBlock) X(GetCallSiteAttributeCount)        \
    X(GetCallSiteAttributes) X(GetCalledFunctionType) X(GetCalledValue) X(GetClause)               \
    X(GetCmpXchgFailureOrdering) X(GetCmpXchgSuccessOrdering) X(GetComdat)                         \
    X(GetComdatSelectionKind) X(GetCondition) X(GetConstOpcode) X(GetDataLayoutStr)                \
    X(GetDiagInfoDescription) X(GetDiagInfoSeverity) X(GetElementType) X(GetEnumAttributeKind)     \
    X(GetEnumAttributeKindForName) X(GetEnumAttributeValue) X(GetErrorMessage) X(GetExact)         \
    X(GetFCmpPredicate) X(GetFirstBasicBlock) X(GetFirstFunction) X(GetFirstGlobal)                \
    X(GetFirstGlobalAlias) X(GetFirstGlobalIFunc) X(GetFirstInstruction) X(GetFirstParam)          \
    X(GetFirstUse) X(GetFunctionCallConv) X(GetGC) X(GetGEPSourceElementType) X(GetICmpPredicate)  \
    X(GetIncomingBlock) X(GetIncomingValue) X(GetIndices) X(GetInitializer)                        \
    X(GetInlineAsmAsmString) X(GetInlineAsmCanUnwind) X(GetInlineAsmConstraintString)              \
    X(GetInlineAsmDialect) X(GetInlineAsmHasSideEffects) X(GetInlineAsmNeedsAlignedStack)          \
    X(GetInstructionCallConv) X(GetInstructionOpcode) X(GetInstructionParent) X(GetIntTypeWidth)   \
    X(GetIntrinsicID) X(GetLastEnumAttributeKind) X(GetLinkage) X(GetMDKindIDInContext)            \
    X(GetMDString) X(GetMaskValue) X(GetMetadata) X(GetMetadataKind) X(GetModuleDataLayout)        \
    X(GetModuleInlineAsm) X(GetNSW) X(GetNUW) X(GetNamedMetadataNumOperands) X(GetNextBasicBlock)  \
    X(GetNextFunction) X(GetNextGlobal) X(GetNextGlobalAlias) X(GetNextInstruction)                \
    X(GetNextParam) X(GetNextUse) X(GetNumArgOperands) X(GetNumClauses) X(GetNumIndices)           \
    X(GetNumMaskElements) X(GetNumOperandBundles) X(GetNumOperands) X(GetNumSuccessors)            \
    X(GetOperand) X(GetOrdering) X(GetParam) X(GetPersonalityFn) X(GetPointerAddressSpace)         \
    X(GetReturnType) X(GetSection) X(GetStringAttributeAtIndex) X(GetStringAttributeValue)         \
    X(GetSubprogram) X(GetSuccessor) X(GetTailCallKind) X(GetTarget) X(GetThreadLocalMode)         \
    X(GetTypeAttributeValue) X(GetTypeKind) X(GetUser) X(GetValueKind) X(GetValueName2)            \
    X(GetVectorSize) X(GetVisibility) X(GetVolatile) X(GlobalGetValueType) X(HasPersonalityFn)     \
    X(HasPrefixData) X(HasPrologueData) X(InstructionGetDebugLoc) X(IntTypeInContext)              \
    X(IsAConstantArray) X(IsAConstantDataSequential) X(IsAConstantExpr) X(IsAConstantInt)          \
    X(IsAFunction) X(IsAGlobalVariable) X(IsAInsertValueInst) X(IsAInstruction)                    \
    X(IsAIntrinsicInst) X(IsAMDNode) X(IsAPHINode) X(IsAtomicSingleThread) X(IsCleanup)            \
    X(IsConditional) X(IsConstant) X(IsDeclaration) X(IsExternallyInitialized)                     \
    X(IsFunctionVarArg) X(IsGlobalConstant) X(IsNull) X(IsStringAttribute) X(IsUndef)              \
    X(MetadataAsValue) X(OffsetOfElement) X(ParseIRInContext) X(PointerSize)                       \
    X(PointerTypeInContext) X(PreferredAlignmentOfGlobal) X(PrintTypeToString)                     \
    X(PrintValueToString) X(SetDataLayout) X(StripModuleDebugInfo) X(StructGetTypeAtIndex)         \
    X(TypeIsSized) X(TypeOf) X(ValueAsMetadata) X(VerifyFunction) X(VerifyModule)                  \
    X(VoidTypeInContext) NEWER_FUNCTIONS(X)
/* clang-format on */

/* LLVMPtrToAddr, which older headers lack. */
enum { POINTER_TO_ADDRESS = 69 };

enum { HOST_IS_LITTLE_ENDIAN = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ };

/* llvm::StringRef */
typedef struct ByteRange {
    const char *bytes;
    size_t size;
} ByteRange;

/* llvm::Error, padded so that C returns it in memory as C++ does. */
typedef struct ReturnedError {
    uintptr_t payload, padding[3];
} ReturnedError;

typedef struct LlvmReading {
    /* These are methods in C++, which the C API lacks. */
    ReturnedError (*materialize)(LLVMValueRef function);
    void (*delete_body)(LLVMValueRef function, bool is_dying);
    ByteRange (*raw_data)(LLVMValueRef sequence);
    ByteRange (*comdat_name)(LLVMComdatRef comdat);
#define MEMBER(name) __typeof__(LLVM##name) *(name);
    READING_FUNCTIONS(MEMBER)
#undef MEMBER
} LlvmReading;

/* Only the reader's process ever fills it in. */
extern LlvmReading reading;
