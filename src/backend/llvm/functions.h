/* The functions of LLVM's C API that this back end calls, each without its prefix. */
#pragma once

/* clang-format off */
#define LLVM_CORE_FUNCTIONS(X)                                                                     \
    X(ABIAlignmentOfType) X(ABISizeOfType) X(AddAlias2) X(AddAttributeAtIndex)                     \
    X(AddCallSiteAttribute) X(AddCase) X(AddFunction) X(AddGlobal) X(AddModuleFlag)                \
    X(AppendBasicBlockInContext) X(ArrayType2) X(ConstArray2) X(ConstBitCast) X(ConstGEP2)         \
    X(ConstInt) X(ConstIntOfArbitraryPrecision) X(ConstIntToPtr) X(ConstNamedStruct) X(ConstNull)  \
    X(ConstStringInContext2) X(ConstStructInContext) X(ConstVector) X(ContextCreate)               \
    X(ContextDispose) X(ContextSetDiagnosticHandler) X(CreateBasicBlockInContext)                  \
    X(CreateBuilderInContext) X(CreateEnumAttribute) X(CreateStringAttribute)                      \
    X(CreateTypeAttribute) X(DisposeBuilder) X(DisposeErrorMessage) X(DisposeMemoryBuffer)         \
    X(DisposeMessage) X(DisposeModule) X(DoubleTypeInContext) X(FP128TypeInContext)                \
    X(FloatTypeInContext) X(FunctionType) X(GetBufferSize) X(GetBufferStart)                       \
    X(GetDiagInfoDescription) X(GetDiagInfoSeverity) X(GetEnumAttributeKindForName)                \
    X(GetErrorMessage) X(GetFirstFunction) X(GetInitializer) X(GetIntrinsicDeclaration)            \
    X(GetLinkage) X(GetNamedFunction) X(GetNextFunction) X(GetParam) X(GetPoison)                  \
    X(GlobalGetValueType) X(GlobalSetMetadata) X(InsertExistingBasicBlockAfterInsertBlock)         \
    X(InstructionEraseFromParent) X(IntTypeInContext) X(IsAInstruction) X(IsDeclaration)           \
    X(LookupIntrinsicID) X(MDNodeInContext2) X(MDStringInContext2) X(MetadataAsValue)              \
    X(ModuleCreateWithNameInContext) X(PointerTypeInContext) X(PrintModuleToString)                \
    X(ReplaceMDNodeOperandWith) X(SetAlignment) X(SetExact) X(SetFastMathFlags)                    \
    X(SetGlobalConstant) X(SetInitializer) X(SetLinkage) X(SetMetadata) X(SetModuleDataLayout)     \
    X(SetNSW) X(SetNUW) X(SetOperand) X(SetOrdering) X(SetSection) X(SetTailCallKind)              \
    X(SetThreadLocalMode) X(SetUnnamedAddress) X(SetVisibility) X(SetVolatile) X(StructCreateNamed)    \
    X(StructGetTypeAtIndex) X(StructSetBody) X(StructTypeInContext) X(TypeOf) X(ValueAsMetadata)   \
    X(VectorType) X(VerifyModule) X(VoidTypeInContext) X(X86FP80TypeInContext)

#define LLVM_READING_FUNCTIONS(X)                                                                  \
    X(ConstIntGetZExtValue) X(GetFirstUse) X(GetNumOperands) X(GetOperand) X(GetUser)              \
    X(GetStringAttributeAtIndex) X(GetValueName2) X(IsAConstantInt) X(GetNextUse)

#define LLVM_BUILDER_FUNCTIONS(X)                                                                  \
    X(BuildAlloca) X(BuildArrayAlloca) X(BuildAtomicCmpXchg) X(BuildAtomicRMW) X(BuildBinOp)       \
    X(BuildBr) X(BuildCall2) X(BuildCast) X(BuildCondBr) X(BuildExtractElement) X(GetInsertBlock)  \
    X(BuildExtractValue) X(BuildFCmp) X(BuildFNeg) X(BuildFence) X(BuildFreeze) X(BuildICmp)       \
    X(BuildGEP2) X(BuildInsertElement) X(BuildInsertValue) X(BuildLoad2) X(BuildMemCpy)            \
    X(BuildMemMove) X(BuildMemSet) X(BuildPointerCast) X(BuildRet) X(BuildRetVoid) X(BuildSelect)  \
    X(BuildShuffleVector) X(BuildStore) X(BuildSwitch) X(BuildTrunc) X(BuildUnreachable)           \
    X(BuildZExt) X(BuildIntCast2) X(PositionBuilderAtEnd) X(PositionBuilderBefore)            \
    X(ReplaceAllUsesWith)

#define LLVM_EXCEPTION_FUNCTIONS(X)                                                                \
    X(AddClause) X(BuildInvoke2) X(BuildLandingPad) X(BuildResume) X(SetCleanup)                   \
    X(SetPersonalityFn)

#define LLVM_DEBUG_FUNCTIONS(X)                                                                    \
    X(CreateDIBuilder) X(DIBuilderCreateArrayType) X(DIBuilderCreateAutoVariable)                  \
    X(DIBuilderCreateBasicType) X(DIBuilderCreateBitFieldMemberType) X(DIBuilderCreateCompileUnit) \
    X(DIBuilderCreateDebugLocation) X(DIBuilderCreateEnumerationType) X(DIBuilderCreateEnumerator) \
    X(DIBuilderCreateExpression) X(DIBuilderCreateFile) X(DIBuilderCreateForwardDecl)              \
    X(DIBuilderCreateFunction) X(DIBuilderCreateGlobalVariableExpression)                          \
    X(DIBuilderCreateLexicalBlock) X(DIBuilderCreateLexicalBlockFile) X(DIBuilderCreateMemberType) \
    X(DIBuilderCreateParameterVariable) X(DIBuilderCreatePointerType)                              \
    X(DIBuilderCreateQualifiedType) X(DIBuilderCreateStructType) X(DIBuilderCreateSubroutineType)  \
    X(DIBuilderCreateUnionType) X(DIBuilderCreateVectorType) X(DIBuilderFinalize)                  \
    X(DIBuilderFinalizeSubprogram) X(DIBuilderGetOrCreateSubrange)                                 \
    X(DIBuilderInsertDeclareRecordBefore) X(DIScopeGetFile) X(DebugMetadataVersion)                \
    X(DisposeDIBuilder) X(GetMDKindIDInContext) X(SetCurrentDebugLocation2) X(SetSubprogram)

#define LLVM_MACHINE_FUNCTIONS(X)                                                                  \
    X(CreatePassBuilderOptions) X(CreateTargetDataLayout) X(CreateTargetMachineOptions)            \
    X(CreateTargetMachineWithOptions) X(DisposePassBuilderOptions) X(DisposeTargetData)            \
    X(DisposeTargetMachine) X(DisposeTargetMachineOptions) X(GetHostCPUFeatures) X(GetHostCPUName) \
    X(GetTargetFromTriple) X(PassBuilderOptionsSetCallGraphProfile)                                \
    X(PassBuilderOptionsSetLoopVectorization) X(PassBuilderOptionsSetSLPVectorization)             \
    X(RunPasses) X(SetTarget) X(SetTargetMachineGlobalISel) X(TargetMachineEmitToMemoryBuffer)     \
    X(TargetMachineOptionsSetABI) X(TargetMachineOptionsSetCPU)                                    \
    X(TargetMachineOptionsSetCodeGenOptLevel) X(TargetMachineOptionsSetFeatures)                   \
    X(TargetMachineOptionsSetCodeModel) \
    X(TargetMachineOptionsSetRelocMode)

#define LLVM_GROUP_FUNCTIONS(X)                                                                    \
    X(AliasGetAliasee) X(GetComdat) X(GetFirstGlobal) X(GetFirstGlobalAlias) X(GetNamedGlobal)     \
    X(GetNextGlobal) X(GetNextGlobalAlias) X(GetOrInsertComdat) X(GetSection) X(IsAFunction)       \
    X(IsAGlobalObject) X(SetComdat) X(SetComdatSelectionKind) X(GetVisibility) X(SetValueName2)

#define LLVM_VALUE_FUNCTIONS(X) X(DIBuilderCreateTypedef) X(HalfTypeInContext)

#define LLVM_STATEMENT_FUNCTIONS(X)                                                                \
    X(GetEnumAttributeAtIndex) X(GetInlineAsm) X(IntrinsicGetType) X(IntrinsicIsOverloaded)      \
    X(PrintTypeToString)

#define LLVM_ROOT_FUNCTIONS(X) X(AppendModuleInlineAsm) X(SetPrologueData) X(WriteBitcodeToMemoryBuffer)

#define LLVM_FUNCTIONS(X)                                                                          \
    LLVM_ROOT_FUNCTIONS(X)                                                                         \
    LLVM_EXCEPTION_FUNCTIONS(X)                                                                    \
    LLVM_VALUE_FUNCTIONS(X)                                                                        \
    LLVM_READING_FUNCTIONS(X)                                                                      \
    LLVM_CORE_FUNCTIONS(X) LLVM_BUILDER_FUNCTIONS(X) LLVM_DEBUG_FUNCTIONS(X)                       \
    LLVM_MACHINE_FUNCTIONS(X) LLVM_GROUP_FUNCTIONS(X) LLVM_STATEMENT_FUNCTIONS(X)
/* clang-format on */
