// Written by bindings/rust/generate.py. Do not edit it.

pub const TN_DECODE_ALLOWANCE: u32 = 65536;
pub const TN_DECODE_GROWTH: u32 = 256;
pub const TN_DEFAULT_PRIORITY: u32 = 65535;
pub const TN_MAX_PARAMETERS: u32 = 32;
pub const TN_MAX_VALUE_DEPTH: u32 = 512;
pub const TN_PART_CHILD: u32 = 4294967295;
pub const TN_TABLE_MAGIC: u32 = 1414419522;
pub const TN_TABLE_SYMBOL: &CStr = c"tenon_table";
pub const TN_TABLE_VERSION: u32 = 2;

pub type tn_passing = u32;
pub const TN_PASS_NOTHING: tn_passing = 0;
pub const TN_PASS_DIRECT: tn_passing = 1;
pub const TN_PASS_INDIRECT: tn_passing = 2;
pub const TN_PASS_BORROWED: tn_passing = 3;

pub type tn_piece_kind = u32;
pub const TN_PIECE_INTEGER_REGISTER: tn_piece_kind = 0;
pub const TN_PIECE_FLOAT_REGISTER: tn_piece_kind = 1;
pub const TN_PIECE_STACK: tn_piece_kind = 2;

pub type tn_extension = u32;
pub const TN_EXTEND_NONE: tn_extension = 0;
pub const TN_EXTEND_ZERO: tn_extension = 1;
pub const TN_EXTEND_SIGN: tn_extension = 2;

pub type tn_error_code = u32;
pub const TN_OK: tn_error_code = 0;
pub const TN_ERROR_MEMORY: tn_error_code = 1;
pub const TN_ERROR_HANDLE: tn_error_code = 2;
pub const TN_ERROR_ARGUMENT: tn_error_code = 3;
pub const TN_ERROR_TYPE: tn_error_code = 4;
pub const TN_ERROR_CONST: tn_error_code = 5;
pub const TN_ERROR_CYCLE: tn_error_code = 6;
pub const TN_ERROR_CALLBACK: tn_error_code = 7;
pub const TN_ERROR_LIMIT: tn_error_code = 8;
pub const TN_ERROR_FLOW: tn_error_code = 9;
pub const TN_ERROR_STATE: tn_error_code = 10;
pub const TN_ERROR_SYMBOL: tn_error_code = 11;
pub const TN_ERROR_TARGET: tn_error_code = 12;
pub const TN_ERROR_BACKEND: tn_error_code = 13;
pub const TN_ERROR_OUTPUT: tn_error_code = 14;

pub type tn_hint = u32;
pub const TN_HINT_NONE: tn_hint = 0;
pub const TN_HINT_LIKELY: tn_hint = 1;
pub const TN_HINT_UNLIKELY: tn_hint = 2;

pub type tn_kind = u32;
pub const TN_KIND_NONE: tn_kind = 0;
pub const TN_KIND_VOID: tn_kind = 1;
pub const TN_KIND_BOOL: tn_kind = 2;
pub const TN_KIND_INT: tn_kind = 3;
pub const TN_KIND_FLOAT: tn_kind = 4;
pub const TN_KIND_POINTER: tn_kind = 5;
pub const TN_KIND_SLICE: tn_kind = 6;
pub const TN_KIND_ARRAY: tn_kind = 7;
pub const TN_KIND_VECTOR: tn_kind = 8;
pub const TN_KIND_ENUM: tn_kind = 9;
pub const TN_KIND_STRUCT: tn_kind = 10;
pub const TN_KIND_UNION: tn_kind = 11;
pub const TN_KIND_TAGGED_UNION: tn_kind = 12;
pub const TN_KIND_OPTIONAL: tn_kind = 13;
pub const TN_KIND_FUNCTION: tn_kind = 14;
pub const TN_KIND_OPAQUE: tn_kind = 15;
pub const TN_KIND_PARAMETER: tn_kind = 16;
pub const TN_KIND_COUNT: tn_kind = 17;

pub type tn_c_type = u32;
pub const TN_C_CHAR: tn_c_type = 0;
pub const TN_C_SHORT: tn_c_type = 1;
pub const TN_C_USHORT: tn_c_type = 2;
pub const TN_C_INT: tn_c_type = 3;
pub const TN_C_UINT: tn_c_type = 4;
pub const TN_C_LONG: tn_c_type = 5;
pub const TN_C_ULONG: tn_c_type = 6;
pub const TN_C_LONG_LONG: tn_c_type = 7;
pub const TN_C_ULONG_LONG: tn_c_type = 8;
pub const TN_C_LONG_DOUBLE: tn_c_type = 9;
pub const TN_C_VA_LIST: tn_c_type = 10;

pub type tn_pointer_flag = u32;
pub const TN_POINTER_CONST: tn_pointer_flag = 1;
pub const TN_POINTER_VOLATILE: tn_pointer_flag = 2;
pub const TN_POINTER_MANY: tn_pointer_flag = 4;
pub const TN_POINTER_ALLOW_ZERO: tn_pointer_flag = 8;
pub const TN_POINTER_MANAGED: tn_pointer_flag = 16;

pub type tn_signature_flag = u32;
pub const TN_SIGNATURE_VARIADIC: tn_signature_flag = 1;
pub const TN_SIGNATURE_TENON: tn_signature_flag = 2;
pub const TN_SIGNATURE_TAIL: tn_signature_flag = 4;

pub type tn_trait = u32;
pub const TN_TRAIT_SIGNED: tn_trait = 256;
pub const TN_TRAIT_NON_EXHAUSTIVE: tn_trait = 512;
pub const TN_TRAIT_PACKED: tn_trait = 1024;
pub const TN_TRAIT_C_LAYOUT: tn_trait = 2048;
pub const TN_TRAIT_TUPLE: tn_trait = 4096;
pub const TN_TRAIT_ERROR_SET: tn_trait = 8192;
pub const TN_TRAIT_ERROR_UNION: tn_trait = 16384;
pub const TN_TRAIT_SENTINEL: tn_trait = 32768;
pub const TN_TRAIT_FLOAT_BITS: tn_trait = 65536;
pub const TN_TRAIT_HOST: tn_trait = 16777216;
pub const TN_TRAIT_POINTER_SIZED: tn_trait = 33554432;
pub const TN_TRAIT_C_LONG: tn_trait = 67108864;
pub const TN_TRAIT_STRING: tn_trait = 134217728;

pub type tn_func_attribute = u32;
pub const TN_FUNC_NORETURN: tn_func_attribute = 1;
pub const TN_FUNC_COLD: tn_func_attribute = 2;
pub const TN_FUNC_INLINE: tn_func_attribute = 4;
pub const TN_FUNC_NOINLINE: tn_func_attribute = 8;
pub const TN_FUNC_READONLY: tn_func_attribute = 16;
pub const TN_FUNC_REPLACEABLE: tn_func_attribute = 32;
pub const TN_FUNC_RETURNS_TWICE: tn_func_attribute = 64;
pub const TN_FUNC_INLINE_HINT: tn_func_attribute = 128;
pub const TN_FUNC_NO_UNWIND: tn_func_attribute = 256;

pub type tn_param_attribute = u32;
pub const TN_PARAM_NOALIAS: tn_param_attribute = 1;
pub const TN_PARAM_NONNULL: tn_param_attribute = 2;
pub const TN_PARAM_READONLY: tn_param_attribute = 4;

pub type tn_global_flag = u32;
pub const TN_GLOBAL_CONST: tn_global_flag = 1;
pub const TN_GLOBAL_THREAD_LOCAL: tn_global_flag = 2;

pub type tn_linkage = u32;
pub const TN_LINKAGE_EXTERNAL: tn_linkage = 0;
pub const TN_LINKAGE_INTERNAL: tn_linkage = 1;
pub const TN_LINKAGE_WEAK: tn_linkage = 2;
pub const TN_LINKAGE_DISCARDABLE: tn_linkage = 3;
pub const TN_LINKAGE_COMMON: tn_linkage = 4;

pub type tn_visibility = u32;
pub const TN_VISIBILITY_DEFAULT: tn_visibility = 0;
pub const TN_VISIBILITY_HIDDEN: tn_visibility = 1;
pub const TN_VISIBILITY_PROTECTED: tn_visibility = 2;

pub type tn_layout = u32;
pub const TN_LAYOUT_AUTO: tn_layout = 0;
pub const TN_LAYOUT_C: tn_layout = 1;
pub const TN_LAYOUT_PACKED: tn_layout = 2;

pub type tn_clause_kind = u32;
pub const TN_CLAUSE_CLEANUP: tn_clause_kind = 0;
pub const TN_CLAUSE_CATCH: tn_clause_kind = 1;
pub const TN_CLAUSE_FILTER: tn_clause_kind = 2;

pub type tn_witness_flag = u32;
pub const TN_WITNESS_BITWISE_COPYABLE: tn_witness_flag = 1;
pub const TN_WITNESS_BITWISE_TAKABLE: tn_witness_flag = 2;
pub const TN_WITNESS_NOTHING_TO_DESTROY: tn_witness_flag = 4;
pub const TN_WITNESS_NON_COPYABLE: tn_witness_flag = 8;
pub const TN_WITNESS_TRIVIAL: tn_witness_flag = 16;

pub type tn_status = u32;
pub const TN_STATUS_OK: tn_status = 0;
pub const TN_STATUS_NO_FUNCTION: tn_status = 1;
pub const TN_STATUS_CUT_SHORT: tn_status = 2;
pub const TN_STATUS_LEFT_OVER: tn_status = 3;
pub const TN_STATUS_INVALID_VALUE: tn_status = 4;
pub const TN_STATUS_TOO_LARGE: tn_status = 5;
pub const TN_STATUS_NO_MEMORY: tn_status = 6;
pub const TN_STATUS_NO_ENCODING: tn_status = 7;
pub const TN_STATUS_MISMATCH: tn_status = 8;
pub const TN_STATUS_BAD_FILE: tn_status = 9;
pub const TN_STATUS_NO_TABLE: tn_status = 10;
pub const TN_STATUS_OTHER_VERSION: tn_status = 11;
pub const TN_STATUS_PANIC: tn_status = 12;
pub const TN_STATUS_CANNOT_MIGRATE: tn_status = 13;
pub const TN_STATUS_NO_VARIABLE: tn_status = 14;
pub const TN_STATUS_BAD_MODULE: tn_status = 15;

pub type tn_optimization = u32;
pub const TN_O0: tn_optimization = 0;
pub const TN_O1: tn_optimization = 1;
pub const TN_O2: tn_optimization = 2;
pub const TN_O3: tn_optimization = 3;
pub const TN_OS: tn_optimization = 4;

pub type tn_backend = u32;
pub const TN_BACKEND_DEFAULT: tn_backend = 0;
pub const TN_BACKEND_LLVM: tn_backend = 1;
pub const TN_BACKEND_DIRECT: tn_backend = 2;

pub type tn_format = u32;
pub const TN_FORMAT_OBJECT: tn_format = 0;
pub const TN_FORMAT_EXECUTABLE: tn_format = 1;
pub const TN_FORMAT_SHARED: tn_format = 2;
pub const TN_FORMAT_ASSEMBLY: tn_format = 3;
pub const TN_FORMAT_LLVM_IR: tn_format = 4;
pub const TN_FORMAT_IR: tn_format = 5;
pub const TN_FORMAT_MODULE: tn_format = 6;

pub type tn_thread_model = u32;
pub const TN_THREAD_GENERAL_DYNAMIC: tn_thread_model = 0;
pub const TN_THREAD_LOCAL_DYNAMIC: tn_thread_model = 1;
pub const TN_THREAD_INITIAL_EXEC: tn_thread_model = 2;
pub const TN_THREAD_LOCAL_EXEC: tn_thread_model = 3;

pub type tn_asm_flag = u32;
pub const TN_ASM_VOLATILE: tn_asm_flag = 1;
pub const TN_ASM_INTEL: tn_asm_flag = 2;
pub const TN_ASM_ALIGN_STACK: tn_asm_flag = 4;

pub type tn_op = u32;
pub const TN_ADD: tn_op = 0;
pub const TN_SUB: tn_op = 1;
pub const TN_MUL: tn_op = 2;
pub const TN_DIV: tn_op = 3;
pub const TN_DIV_FLOOR: tn_op = 4;
pub const TN_DIV_EXACT: tn_op = 5;
pub const TN_REM: tn_op = 6;
pub const TN_MOD: tn_op = 7;
pub const TN_MIN: tn_op = 8;
pub const TN_MAX: tn_op = 9;
pub const TN_AND: tn_op = 10;
pub const TN_OR: tn_op = 11;
pub const TN_XOR: tn_op = 12;
pub const TN_SHL: tn_op = 13;
pub const TN_SHR: tn_op = 14;
pub const TN_SHL_EXACT: tn_op = 15;
pub const TN_SHR_EXACT: tn_op = 16;
pub const TN_ROTATE_LEFT: tn_op = 17;
pub const TN_ROTATE_RIGHT: tn_op = 18;

pub type tn_mode = u32;
pub const TN_CHECKED: tn_mode = 0;
pub const TN_UNCHECKED: tn_mode = 1;
pub const TN_WRAPPING: tn_mode = 2;
pub const TN_SATURATING: tn_mode = 3;

pub type tn_unary_op = u32;
pub const TN_NOT: tn_unary_op = 0;
pub const TN_ABS: tn_unary_op = 1;
pub const TN_LEADING_ZEROS: tn_unary_op = 2;
pub const TN_TRAILING_ZEROS: tn_unary_op = 3;
pub const TN_POPULATION: tn_unary_op = 4;
pub const TN_BYTE_SWAP: tn_unary_op = 5;
pub const TN_BIT_REVERSE: tn_unary_op = 6;
pub const TN_SQRT: tn_unary_op = 7;
pub const TN_FLOOR: tn_unary_op = 8;
pub const TN_CEIL: tn_unary_op = 9;
pub const TN_TRUNC: tn_unary_op = 10;
pub const TN_ROUND: tn_unary_op = 11;
pub const TN_SIN: tn_unary_op = 12;
pub const TN_COS: tn_unary_op = 13;
pub const TN_TAN: tn_unary_op = 14;
pub const TN_EXP: tn_unary_op = 15;
pub const TN_EXP2: tn_unary_op = 16;
pub const TN_LOG: tn_unary_op = 17;
pub const TN_LOG2: tn_unary_op = 18;
pub const TN_LOG10: tn_unary_op = 19;

pub type tn_comparison = u32;
pub const TN_EQ: tn_comparison = 0;
pub const TN_NE: tn_comparison = 1;
pub const TN_LT: tn_comparison = 2;
pub const TN_LE: tn_comparison = 3;
pub const TN_GT: tn_comparison = 4;
pub const TN_GE: tn_comparison = 5;

pub type tn_ordering = u32;
pub const TN_RELAXED: tn_ordering = 0;
pub const TN_ACQUIRE: tn_ordering = 1;
pub const TN_RELEASE: tn_ordering = 2;
pub const TN_ACQUIRE_RELEASE: tn_ordering = 3;
pub const TN_SEQUENTIAL: tn_ordering = 4;

pub type tn_atomic_op = u32;
pub const TN_ATOMIC_EXCHANGE: tn_atomic_op = 0;
pub const TN_ATOMIC_ADD: tn_atomic_op = 1;
pub const TN_ATOMIC_SUB: tn_atomic_op = 2;
pub const TN_ATOMIC_AND: tn_atomic_op = 3;
pub const TN_ATOMIC_NAND: tn_atomic_op = 4;
pub const TN_ATOMIC_OR: tn_atomic_op = 5;
pub const TN_ATOMIC_XOR: tn_atomic_op = 6;
pub const TN_ATOMIC_MIN: tn_atomic_op = 7;
pub const TN_ATOMIC_MAX: tn_atomic_op = 8;

pub type tn_reload_outcome = u32;
pub const TN_RELOAD_UNCHANGED: tn_reload_outcome = 0;
pub const TN_RELOAD_DONE: tn_reload_outcome = 1;
pub const TN_RELOAD_REFUSED: tn_reload_outcome = 2;

pub type tn_change_kind = u32;
pub const TN_CHANGE_ADDED: tn_change_kind = 0;
pub const TN_CHANGE_REMOVED: tn_change_kind = 1;
pub const TN_CHANGE_RENAMED: tn_change_kind = 2;
pub const TN_CHANGE_MOVED: tn_change_kind = 3;
pub const TN_CHANGE_RETYPED: tn_change_kind = 4;
pub const TN_CHANGE_REORDERED: tn_change_kind = 5;

pub type tn_change_subject = u32;
pub const TN_CHANGE_FUNCTION: tn_change_subject = 0;
pub const TN_CHANGE_VARIABLE: tn_change_subject = 1;
pub const TN_CHANGE_TYPE: tn_change_subject = 2;
pub const TN_CHANGE_FIELD: tn_change_subject = 3;
pub const TN_CHANGE_VARIANT: tn_change_subject = 4;

pub type tn_phase = u32;
pub const TN_PHASE_PARSING: tn_phase = 0;
pub const TN_PHASE_ANALYSIS: tn_phase = 1;
pub const TN_PHASE_CODE_GENERATION: tn_phase = 2;
pub const TN_PHASE_EMIT: tn_phase = 3;
pub const TN_PHASE_LINK: tn_phase = 4;

pub type tn_counter = u32;
pub const TN_COUNTER_TYPES: tn_counter = 0;
pub const TN_COUNTER_LLVM_TYPES: tn_counter = 1;
pub const TN_COUNTER_UNITS: tn_counter = 2;

opaque!(tn_context);
opaque!(tn_module);
opaque!(tn_builder);
opaque!(tn_library);
opaque!(tn_storage);
opaque!(tn_jit);
opaque!(tn_code);
opaque!(tn_pin);
opaque!(tn_reloadable);
opaque!(tn_object);

pub type tn_file = u32;
pub type tn_descriptor_pointer = *const tn_descriptor;
pub type tn_string = *const c_char;
pub type tn_entry_input = *const u8;
pub type tn_function_pointer = Option<unsafe extern "C" fn()>;
pub type tn_allocator =
    Option<unsafe extern "C" fn(data: *mut c_void, block: *mut c_void, size: usize) -> *mut c_void>;
pub type tn_type_callback =
    Option<unsafe extern "C" fn(cx: *mut tn_context, data: *mut c_void) -> tn_type>;
pub type tn_number_callback =
    Option<unsafe extern "C" fn(cx: *mut tn_context, data: *mut c_void, number: *mut u64) -> bool>;
pub type tn_panic_handler =
    Option<unsafe extern "C" fn(cause: *const c_char, file: *const c_char, line: u32, column: u32)>;
pub type tn_fields_callback =
    Option<unsafe extern "C" fn(cx: *mut tn_context, data: *mut c_void, record: tn_type) -> bool>;
pub type tn_witness =
    Option<unsafe extern "C" fn(to: *mut c_void, from: *mut c_void, type_: *const tn_metadata)>;
pub type tn_entry_point =
    Option<unsafe extern "C" fn(bytes: *const u8, length: usize) -> tn_entry_result>;
pub type tn_progress =
    Option<unsafe extern "C" fn(data: *mut c_void, units_done: u32, unit_count: u32)>;
pub type tn_receiver =
    Option<unsafe extern "C" fn(data: *mut c_void, bytes: *const c_char, size: usize)>;
pub type tn_converter =
    Option<unsafe extern "C" fn(data: *mut c_void, value: *const tn_unfit_value) -> bool>;
pub type tn_root_visitor = Option<unsafe extern "C" fn(root: *mut *mut c_void, data: *mut c_void)>;

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_type {
    pub owner: u32,
    pub index: u32,
}
zero_by_default!(tn_type);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_const {
    pub owner: u32,
    pub index: u32,
}
zero_by_default!(tn_const);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_symbol {
    pub owner: u32,
    pub index: u32,
}
zero_by_default!(tn_symbol);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_func {
    pub symbol: tn_symbol,
}
zero_by_default!(tn_func);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_global {
    pub symbol: tn_symbol,
}
zero_by_default!(tn_global);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_value {
    pub owner: u32,
    pub index: u32,
}
zero_by_default!(tn_value);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_place {
    pub owner: u32,
    pub index: u32,
}
zero_by_default!(tn_place);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_block {
    pub owner: u32,
    pub index: u32,
}
zero_by_default!(tn_block);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_location {
    pub file: tn_file,
    pub line: u32,
    pub column: u32,
}
zero_by_default!(tn_location);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_wide {
    pub low: u64,
    pub high: u64,
}
zero_by_default!(tn_wide);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_piece {
    pub offset: u64,
    pub size: u64,
    pub kind: tn_piece_kind,
    pub name: *const c_char,
    pub stack_offset: u32,
    pub extension: tn_extension,
}
zero_by_default!(tn_piece);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_route {
    pub type_: tn_type,
    pub passing: tn_passing,
    pub pieces: *const tn_piece,
    pub piece_count: u32,
}
zero_by_default!(tn_route);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_call_routes {
    pub convention: *const c_char,
    pub result: tn_route,
    pub params: *const tn_route,
    pub param_count: u32,
    pub stack_size: u32,
}
zero_by_default!(tn_call_routes);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_relocation {
    pub offset: u64,
    pub value: tn_const,
}
zero_by_default!(tn_relocation);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_context_options {
    pub size: usize,
    pub target: *const c_char,
    pub cpu: *const c_char,
    pub features: *const c_char,
    pub allocator: tn_allocator,
    pub allocator_data: *mut c_void,
}
zero_by_default!(tn_context_options);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_target {
    pub triple: *const c_char,
    pub architecture: *const c_char,
    pub system: *const c_char,
    pub environment: *const c_char,
    pub pointer_size: u32,
    pub big_endian: bool,
}
zero_by_default!(tn_target);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_note {
    pub location: tn_location,
    pub text: *const c_char,
}
zero_by_default!(tn_note);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_error {
    pub code: tn_error_code,
    pub message: *const c_char,
    pub call: *const c_char,
    pub text: *const c_char,
    pub location: tn_location,
    pub expected: tn_type,
    pub actual: tn_type,
    pub notes: *const tn_note,
    pub note_count: u32,
}
zero_by_default!(tn_error);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_case {
    pub first: tn_value,
    pub last: tn_value,
    pub target: tn_block,
}
zero_by_default!(tn_case);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_bit_range {
    pub host_size: u16,
    pub offset: u16,
    pub width: u16,
}
zero_by_default!(tn_bit_range);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_pointer_options {
    pub size: usize,
    pub flags: u32,
    pub alignment: u32,
    pub bits: tn_bit_range,
    pub lazy_pointee: tn_type_callback,
    pub lazy_alignment: tn_number_callback,
    pub data: *mut c_void,
    pub location: tn_location,
}
zero_by_default!(tn_pointer_options);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_field_descriptor {
    pub value_low: u64,
    pub value_high: u64,
    pub name: *const c_char,
    pub type_: *const tn_descriptor,
    pub offset: usize,
    pub host_size: u32,
    pub bit_offset: u16,
    pub bit_width: u16,
}
zero_by_default!(tn_field_descriptor);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_tag_descriptor {
    pub first: u64,
    pub offset: usize,
    pub untagged: u32,
    pub size: u8,
    pub in_niche: bool,
}
zero_by_default!(tn_tag_descriptor);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_niche_descriptor {
    pub first: u64,
    pub count: u64,
    pub valid: u64,
    pub offset: usize,
    pub size: u32,
}
zero_by_default!(tn_niche_descriptor);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_descriptor {
    pub identity: u64,
    pub flags: u32,
    pub kind: u16,
    pub bits: u16,
    pub name: *const c_char,
    pub size: usize,
    pub alignment: usize,
    pub length: usize,
    pub child: *const tn_descriptor,
    pub fields: Slice<tn_field_descriptor>,
    pub conversion: *const c_void,
    pub tag: tn_tag_descriptor,
    pub niche: tn_niche_descriptor,
}
zero_by_default!(tn_descriptor);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_table_function {
    pub name: *const c_char,
    pub signature: *const tn_descriptor,
    pub address: tn_function_pointer,
}
zero_by_default!(tn_table_function);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_table_variable {
    pub name: *const c_char,
    pub type_: *const tn_descriptor,
    pub address: *mut c_void,
    pub locate: tn_function_pointer,
    pub fingerprint: u64,
}
zero_by_default!(tn_table_variable);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_table_constant {
    pub name: *const c_char,
    pub type_: *const tn_descriptor,
    pub address: *const c_void,
    pub size: usize,
}
zero_by_default!(tn_table_constant);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_table_default {
    pub field: usize,
    pub value: Slice<u8>,
    pub fingerprint: u64,
}
zero_by_default!(tn_table_default);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_table_detail {
    pub type_: *const tn_descriptor,
    pub defaults: Slice<tn_table_default>,
    pub take: tn_function_pointer,
    pub destroy: tn_function_pointer,
}
zero_by_default!(tn_table_detail);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_table_rename {
    pub owner: *const c_char,
    pub from: *const c_char,
    pub to: *const c_char,
}
zero_by_default!(tn_table_rename);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_table {
    pub magic: u32,
    pub version: u32,
    pub pointer_size: u32,
    pub u64_alignment: u32,
    pub target: *const c_char,
    pub functions: Slice<tn_table_function>,
    pub types: Slice<tn_descriptor_pointer>,
    pub variables: Slice<tn_table_variable>,
    pub callbacks: Slice<tn_table_function>,
    pub constants: Slice<tn_table_constant>,
    pub details: Slice<tn_table_detail>,
    pub renames: Slice<tn_table_rename>,
}
zero_by_default!(tn_table);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_field_spec {
    pub name: *const c_char,
    pub type_: tn_type,
}
zero_by_default!(tn_field_spec);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_enumerator {
    pub name: *const c_char,
    pub value: tn_wide,
}
zero_by_default!(tn_enumerator);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_record_options {
    pub size: usize,
    pub layout: tn_layout,
    pub alignment: u32,
    pub max_alignment: u32,
    pub c_packed: bool,
    pub location: tn_location,
    pub lazy_fields: tn_fields_callback,
    pub lazy_witnesses: tn_fields_callback,
    pub data: *mut c_void,
}
zero_by_default!(tn_record_options);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_field_options {
    pub size: usize,
    pub alignment: u32,
    pub is_bit_field: bool,
    pub bit_width: u32,
    pub has_offset: bool,
    pub offset: u64,
    pub location: tn_location,
    pub lazy_alignment: tn_number_callback,
    pub data: *mut c_void,
    pub min_alignment: u32,
    pub c_packed: bool,
}
zero_by_default!(tn_field_options);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_typedef_options {
    pub size: usize,
    pub alignment: u32,
    pub location: tn_location,
}
zero_by_default!(tn_typedef_options);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_tag_layout {
    pub offset: u64,
    pub size: u32,
    pub in_niche: bool,
}
zero_by_default!(tn_tag_layout);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_conversion {
    pub type_: Option<unsafe extern "C" fn(cx: *mut tn_context) -> tn_type>,
    pub convert: Option<
        unsafe extern "C" fn(m: *mut tn_module, type_: tn_type, value: *const c_void) -> tn_const,
    >,
}
zero_by_default!(tn_conversion);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_clause {
    pub kind: tn_clause_kind,
    pub type_info: tn_global,
    pub allowed: *const tn_global,
    pub allowed_count: usize,
}
zero_by_default!(tn_clause);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_explanation {
    pub name: *const c_char,
    pub trait_: u32,
    pub sentinel: tn_wide,
    pub errors: *const tn_enumerator,
    pub error_count: usize,
}
zero_by_default!(tn_explanation);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_explainer {
    pub size: usize,
    pub explain: Option<
        unsafe extern "C" fn(
            data: *mut c_void,
            own: *const c_void,
            explanation: *mut tn_explanation,
        ) -> bool,
    >,
    pub part: Option<
        unsafe extern "C" fn(
            data: *mut c_void,
            own: *const c_void,
            index: u32,
            part: *mut *const c_void,
        ) -> bool,
    >,
    pub data: *mut c_void,
}
zero_by_default!(tn_explainer);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_metadata {
    pub descriptor: tn_descriptor,
    pub copy: tn_witness,
    pub take: tn_witness,
    pub destroy: tn_witness,
    pub assign_copy: tn_witness,
    pub assign_take: tn_witness,
    pub arguments: Slice<usize>,
    pub flags: u32,
}
zero_by_default!(tn_metadata);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_witnesses {
    pub size: usize,
    pub copy: tn_func,
    pub take: tn_func,
    pub destroy: tn_func,
    pub non_copyable: bool,
}
zero_by_default!(tn_witnesses);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_problem {
    pub status: tn_status,
    pub message: [c_char; 508],
}
zero_by_default!(tn_problem);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_bytes {
    pub bytes: *mut u8,
    pub length: usize,
}
zero_by_default!(tn_bytes);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_entry_result {
    pub status: u32,
    pub bytes: *mut u8,
    pub length: usize,
}
zero_by_default!(tn_entry_result);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_guard {
    pub problem: tn_problem,
    pub state_: [u64; 64],
}
zero_by_default!(tn_guard);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_import_options {
    pub size: usize,
    pub name: *const c_char,
    pub omit_lines: bool,
    pub omit_promises: bool,
    pub alias_classes: bool,
}
zero_by_default!(tn_import_options);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_compile_options {
    pub size: usize,
    pub optimization: tn_optimization,
    pub backend: tn_backend,
    pub debug_info: bool,
    pub threads: u32,
    pub progress: tn_progress,
    pub progress_data: *mut c_void,
    pub debug_folder: *const c_char,
    pub separate_sections: bool,
    pub keep_frame_pointers: bool,
    pub skipped_passes: *const c_char,
    pub shown_passes: *const c_char,
}
zero_by_default!(tn_compile_options);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_link_options {
    pub size: usize,
    pub inputs: *const *const c_char,
    pub input_count: usize,
    pub libraries: *const *const c_char,
    pub library_count: usize,
    pub library_folders: *const *const c_char,
    pub library_folder_count: usize,
    pub link_statically: bool,
    pub driver: *const c_char,
    pub arguments: *const *const c_char,
    pub argument_count: usize,
}
zero_by_default!(tn_link_options);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_jit_options {
    pub size: usize,
    pub tiered: bool,
    pub hot_count: u32,
    pub perf_map: bool,
    pub jitdump: bool,
    pub cache_folder: *const c_char,
    pub cache_limit: u64,
    pub refuses_constructors: bool,
    pub loose_host_types: bool,
    pub guards_constructors: bool,
}
zero_by_default!(tn_jit_options);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_code_site {
    pub function: *const c_char,
    pub start: *const c_void,
    pub size: usize,
    pub optimization: tn_optimization,
    pub file: *const c_char,
    pub line: u32,
    pub column: u32,
}
zero_by_default!(tn_code_site);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_asm_operand {
    pub constraint: *const c_char,
    pub value: tn_value,
    pub place: tn_place,
}
zero_by_default!(tn_asm_operand);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_alias_class {
    pub owner: u32,
    pub index: u32,
}
zero_by_default!(tn_alias_class);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_unfit_value {
    pub from_type: *const tn_descriptor,
    pub to_type: *const tn_descriptor,
    pub from: *const c_void,
    pub to: *mut c_void,
    pub table: *const tn_table,
}
zero_by_default!(tn_unfit_value);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_change {
    pub kind: tn_change_kind,
    pub subject: tn_change_subject,
    pub owner: *const c_char,
    pub from: *const c_char,
    pub to: *const c_char,
    pub is_inferred: bool,
    pub may_refuse: bool,
    pub text: *const c_char,
}
zero_by_default!(tn_change);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_changes {
    pub items: *const tn_change,
    pub count: usize,
}
zero_by_default!(tn_changes);

#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct tn_timing {
    pub start: f64,
    pub end: f64,
    pub duration: f64,
}
zero_by_default!(tn_timing);

unsafe extern "C" {
    pub fn tn_routes_of(
        cx: *mut tn_context,
        signature: tn_type,
        tail: *const tn_type,
        tail_count: usize,
    ) -> *const tn_call_routes;
    pub fn tn_begin(m: *mut tn_module, function: tn_func) -> *mut tn_builder;
    pub fn tn_end(b: *mut tn_builder) -> bool;
    pub fn tn_builder_failed(b: *const tn_builder) -> bool;
    pub fn tn_builder_module(b: *const tn_builder) -> *mut tn_module;
    pub fn tn_set_location(b: *mut tn_builder, location: tn_location);
    pub fn tn_param(b: *mut tn_builder, index: u32) -> tn_value;
    pub fn tn_value_type(b: *mut tn_builder, value: tn_value) -> tn_type;
    pub fn tn_int_value(b: *mut tn_builder, type_: tn_type, value: i64) -> tn_value;
    pub fn tn_uint_value(b: *mut tn_builder, type_: tn_type, value: u64) -> tn_value;
    pub fn tn_wide_value(b: *mut tn_builder, type_: tn_type, value: tn_wide) -> tn_value;
    pub fn tn_float_value(b: *mut tn_builder, type_: tn_type, value: f64) -> tn_value;
    pub fn tn_bool_value(b: *mut tn_builder, value: bool) -> tn_value;
    pub fn tn_void_value(b: *mut tn_builder) -> tn_value;
    pub fn tn_string_value(b: *mut tn_builder, bytes: *const c_char, length: usize) -> tn_value;
    pub fn tn_undefined_value(b: *mut tn_builder, type_: tn_type) -> tn_value;
    pub fn tn_const_value(b: *mut tn_builder, constant: tn_const) -> tn_value;
    pub fn tn_func_value(b: *mut tn_builder, function: tn_func) -> tn_value;
    pub fn tn_make_aggregate(
        b: *mut tn_builder,
        type_: tn_type,
        items: *const tn_value,
        count: usize,
    ) -> tn_value;
    pub fn tn_make_variant(
        b: *mut tn_builder,
        type_: tn_type,
        index: u32,
        payload: tn_value,
    ) -> tn_value;
    pub fn tn_make_some(b: *mut tn_builder, optional: tn_type, payload: tn_value) -> tn_value;
    pub fn tn_make_null(b: *mut tn_builder, optional: tn_type) -> tn_value;
    pub fn tn_member(b: *mut tn_builder, aggregate: tn_value, name: *const c_char) -> tn_value;
    pub fn tn_member_at(b: *mut tn_builder, aggregate: tn_value, index: u32) -> tn_value;
    pub fn tn_item(b: *mut tn_builder, aggregate: tn_value, index: tn_value) -> tn_value;
    pub fn tn_unwrap(b: *mut tn_builder, optional: tn_value) -> tn_value;
    pub fn tn_tag(b: *mut tn_builder, value: tn_value) -> tn_value;
    pub fn tn_scope_begin(b: *mut tn_builder);
    pub fn tn_scope_begin_inlined(b: *mut tn_builder, name: *const c_char, source: tn_location);
    pub fn tn_scope_end(b: *mut tn_builder);
    pub fn tn_name_value(b: *mut tn_builder, value: tn_value, name: *const c_char);
    pub fn tn_name_param(b: *mut tn_builder, index: u32, name: *const c_char);
    pub fn tn_call(
        b: *mut tn_builder,
        callee: tn_func,
        args: *const tn_value,
        count: usize,
    ) -> tn_value;
    pub fn tn_call_indirect(
        b: *mut tn_builder,
        pointer: tn_value,
        args: *const tn_value,
        count: usize,
    ) -> tn_value;
    pub fn tn_call_into(
        b: *mut tn_builder,
        result: tn_place,
        pointer: tn_value,
        args: *const tn_value,
        count: usize,
    );
    pub fn tn_tail_call(b: *mut tn_builder, callee: tn_func, args: *const tn_value, count: usize);
    pub fn tn_tail_call_indirect(
        b: *mut tn_builder,
        pointer: tn_value,
        args: *const tn_value,
        count: usize,
    );
    pub fn tn_va_start(b: *mut tn_builder, list: tn_place);
    pub fn tn_va_arg(b: *mut tn_builder, list: tn_place, type_: tn_type) -> tn_value;
    pub fn tn_return_address(b: *mut tn_builder) -> tn_value;
    pub fn tn_frame_address(b: *mut tn_builder) -> tn_value;
    pub fn tn_const_int(m: *mut tn_module, type_: tn_type, value: i64) -> tn_const;
    pub fn tn_const_uint(m: *mut tn_module, type_: tn_type, value: u64) -> tn_const;
    pub fn tn_const_wide(m: *mut tn_module, type_: tn_type, value: tn_wide) -> tn_const;
    pub fn tn_const_bool(m: *mut tn_module, value: bool) -> tn_const;
    pub fn tn_const_float(m: *mut tn_module, type_: tn_type, value: f64) -> tn_const;
    pub fn tn_const_float_bits(m: *mut tn_module, type_: tn_type, bits: tn_wide) -> tn_const;
    pub fn tn_const_zero(m: *mut tn_module, type_: tn_type) -> tn_const;
    pub fn tn_const_undefined(m: *mut tn_module, type_: tn_type) -> tn_const;
    pub fn tn_const_aggregate(
        m: *mut tn_module,
        type_: tn_type,
        items: *const tn_const,
        count: usize,
    ) -> tn_const;
    pub fn tn_const_tuple(m: *mut tn_module, items: *const tn_const, count: usize) -> tn_const;
    pub fn tn_const_repeat(m: *mut tn_module, type_: tn_type, element: tn_const) -> tn_const;
    pub fn tn_const_scalars(
        m: *mut tn_module,
        type_: tn_type,
        elements: *const c_void,
        count: usize,
    ) -> tn_const;
    pub fn tn_const_variant(
        m: *mut tn_module,
        type_: tn_type,
        index: u32,
        payload: tn_const,
    ) -> tn_const;
    pub fn tn_const_null(m: *mut tn_module, optional: tn_type) -> tn_const;
    pub fn tn_const_some(m: *mut tn_module, optional: tn_type, payload: tn_const) -> tn_const;
    pub fn tn_const_address(m: *mut tn_module, symbol: tn_symbol) -> tn_const;
    pub fn tn_const_global(
        m: *mut tn_module,
        name: *const c_char,
        value: tn_const,
        flags: u32,
    ) -> tn_const;
    pub fn tn_const_string(m: *mut tn_module, bytes: *const c_char, length: usize) -> tn_const;
    pub fn tn_const_pointer(m: *mut tn_module, type_: tn_type, address: u64) -> tn_const;
    pub fn tn_const_pointer_cast(
        m: *mut tn_module,
        type_: tn_type,
        pointer: tn_const,
        offset: i64,
    ) -> tn_const;
    pub fn tn_const_bytes(
        m: *mut tn_module,
        type_: tn_type,
        bytes: *const c_void,
        size: usize,
        relocations: *const tn_relocation,
        relocation_count: usize,
    ) -> tn_const;
    pub fn tn_const_bit_cast(m: *mut tn_module, type_: tn_type, value: tn_const) -> tn_const;
    pub fn tn_const_type(m: *mut tn_module, constant: tn_const) -> tn_type;
    pub fn tn_context_new(options: *const tn_context_options) -> *mut tn_context;
    pub fn tn_context_release(cx: *mut tn_context);
    pub fn tn_version() -> *const c_char;
    pub fn tn_context_target(cx: *const tn_context) -> *const tn_target;
    pub fn tn_target_at(index: u32) -> *const tn_target;
    pub fn tn_source_file(cx: *mut tn_context, path: *const c_char) -> tn_file;
    pub fn tn_source_path(cx: *const tn_context, file: tn_file) -> *const c_char;
    pub fn tn_context_error(cx: *const tn_context) -> *const tn_error;
    pub fn tn_clear_error(cx: *mut tn_context);
    pub fn tn_block_new(b: *mut tn_builder) -> tn_block;
    pub fn tn_block_new_with(b: *mut tn_builder, params: *const tn_type, count: usize) -> tn_block;
    pub fn tn_block_param(b: *mut tn_builder, block: tn_block, index: u32) -> tn_value;
    pub fn tn_position(b: *mut tn_builder, block: tn_block);
    pub fn tn_current_block(b: *mut tn_builder) -> tn_block;
    pub fn tn_is_terminated(b: *mut tn_builder) -> bool;
    pub fn tn_jump(b: *mut tn_builder, target: tn_block);
    pub fn tn_jump_with(b: *mut tn_builder, target: tn_block, args: *const tn_value, count: usize);
    pub fn tn_branch(
        b: *mut tn_builder,
        condition: tn_value,
        if_true: tn_block,
        if_false: tn_block,
    );
    pub fn tn_branch_hinted(
        b: *mut tn_builder,
        condition: tn_value,
        if_true: tn_block,
        if_false: tn_block,
        hint: tn_hint,
    );
    pub fn tn_switch(
        b: *mut tn_builder,
        value: tn_value,
        cases: *const tn_case,
        count: usize,
        otherwise: tn_block,
    );
    pub fn tn_block_address(b: *mut tn_builder, block: tn_block) -> tn_const;
    pub fn tn_jump_indirect(
        b: *mut tn_builder,
        address: tn_value,
        targets: *const tn_block,
        count: usize,
    );
    pub fn tn_return(b: *mut tn_builder, value: tn_value);
    pub fn tn_return_void(b: *mut tn_builder);
    pub fn tn_unreachable(b: *mut tn_builder);
    pub fn tn_trap(b: *mut tn_builder);
    pub fn tn_panic(b: *mut tn_builder, cause: *const c_char);
    pub fn tn_check(b: *mut tn_builder, condition: tn_value, cause: *const c_char);
    pub fn tn_panic_with(
        b: *mut tn_builder,
        cause: *const c_char,
        detail: *const c_char,
        values: *const tn_value,
        count: usize,
    );
    pub fn tn_check_with(
        b: *mut tn_builder,
        condition: tn_value,
        cause: *const c_char,
        detail: *const c_char,
        values: *const tn_value,
        count: usize,
    );
    pub fn tn_void(cx: *mut tn_context) -> tn_type;
    pub fn tn_bool(cx: *mut tn_context) -> tn_type;
    pub fn tn_int(cx: *mut tn_context, bits: u32) -> tn_type;
    pub fn tn_uint(cx: *mut tn_context, bits: u32) -> tn_type;
    pub fn tn_float(cx: *mut tn_context, bits: u32) -> tn_type;
    pub fn tn_complex(cx: *mut tn_context, part: tn_type) -> tn_type;
    pub fn tn_isize(cx: *mut tn_context) -> tn_type;
    pub fn tn_usize(cx: *mut tn_context) -> tn_type;
    pub fn tn_c(cx: *mut tn_context, which: tn_c_type) -> tn_type;
    pub fn tn_opaque(cx: *mut tn_context, name: *const c_char) -> tn_type;
    pub fn tn_pointer(cx: *mut tn_context, pointee: tn_type, flags: u32) -> tn_type;
    pub fn tn_pointer_with(
        cx: *mut tn_context,
        pointee: tn_type,
        options: *const tn_pointer_options,
    ) -> tn_type;
    pub fn tn_slice(cx: *mut tn_context, element: tn_type, flags: u32) -> tn_type;
    pub fn tn_slice_with(
        cx: *mut tn_context,
        element: tn_type,
        options: *const tn_pointer_options,
    ) -> tn_type;
    pub fn tn_array(cx: *mut tn_context, element: tn_type, length: u64) -> tn_type;
    pub fn tn_array_lazy(
        cx: *mut tn_context,
        element: tn_type,
        length: tn_number_callback,
        data: *mut c_void,
        location: tn_location,
    ) -> tn_type;
    pub fn tn_vector(cx: *mut tn_context, element: tn_type, lanes: u32) -> tn_type;
    pub fn tn_optional(cx: *mut tn_context, payload: tn_type) -> tn_type;
    pub fn tn_signature(
        cx: *mut tn_context,
        result: tn_type,
        params: *const tn_type,
        count: usize,
        flags: u32,
    ) -> tn_type;
    pub fn tn_kind_of(cx: *mut tn_context, type_: tn_type) -> tn_kind;
    pub fn tn_same_type(cx: *mut tn_context, a: tn_type, b: tn_type) -> bool;
    pub fn tn_type_name(cx: *mut tn_context, type_: tn_type) -> *const c_char;
    pub fn tn_size_of(cx: *mut tn_context, type_: tn_type) -> u64;
    pub fn tn_align_of(cx: *mut tn_context, type_: tn_type) -> u32;
    pub fn tn_bit_size_of(cx: *mut tn_context, type_: tn_type) -> u64;
    pub fn tn_is_signed(cx: *mut tn_context, type_: tn_type) -> bool;
    pub fn tn_is_complex(cx: *mut tn_context, type_: tn_type) -> bool;
    pub fn tn_child_type(cx: *mut tn_context, type_: tn_type) -> tn_type;
    pub fn tn_length_of(cx: *mut tn_context, type_: tn_type) -> u64;
    pub fn tn_pointer_flags(cx: *mut tn_context, type_: tn_type) -> u32;
    pub fn tn_pointer_alignment(cx: *mut tn_context, type_: tn_type) -> u32;
    pub fn tn_pointer_bits(cx: *mut tn_context, type_: tn_type) -> tn_bit_range;
    pub fn tn_signature_flags(cx: *mut tn_context, type_: tn_type) -> u32;
    pub fn tn_param_count(cx: *mut tn_context, type_: tn_type) -> u32;
    pub fn tn_param_type(cx: *mut tn_context, type_: tn_type, index: u32) -> tn_type;
    pub fn tn_module_new(cx: *mut tn_context, name: *const c_char) -> *mut tn_module;
    pub fn tn_module_release(m: *mut tn_module);
    pub fn tn_module_context(m: *const tn_module) -> *mut tn_context;
    pub fn tn_module_check(m: *mut tn_module) -> bool;
    pub fn tn_declare(m: *mut tn_module, name: *const c_char, signature: tn_type) -> tn_func;
    pub fn tn_find_or_declare(
        m: *mut tn_module,
        name: *const c_char,
        signature: tn_type,
    ) -> tn_func;
    pub fn tn_drop(m: *mut tn_module, function: tn_func);
    pub fn tn_add_attributes(m: *mut tn_module, function: tn_func, attributes: u32);
    pub fn tn_add_param_attributes(
        m: *mut tn_module,
        function: tn_func,
        index: u32,
        attributes: u32,
    );
    pub fn tn_panic_signature(cx: *mut tn_context) -> tn_type;
    pub fn tn_set_panic_handler(m: *mut tn_module, handler: tn_func);
    pub fn tn_declare_global(
        m: *mut tn_module,
        name: *const c_char,
        type_: tn_type,
        flags: u32,
    ) -> tn_global;
    pub fn tn_define_global(m: *mut tn_module, global: tn_global, value: tn_const);
    pub fn tn_set_linkage(m: *mut tn_module, symbol: tn_symbol, linkage: tn_linkage);
    pub fn tn_set_visibility(m: *mut tn_module, symbol: tn_symbol, visibility: tn_visibility);
    pub fn tn_set_section(m: *mut tn_module, symbol: tn_symbol, section: *const c_char);
    pub fn tn_set_alignment(m: *mut tn_module, symbol: tn_symbol, alignment: u32);
    pub fn tn_set_source(
        m: *mut tn_module,
        symbol: tn_symbol,
        name: *const c_char,
        location: tn_location,
    );
    pub fn tn_export(m: *mut tn_module, symbol: tn_symbol, name: *const c_char) -> tn_symbol;
    pub fn tn_find_func(m: *mut tn_module, name: *const c_char) -> tn_func;
    pub fn tn_find_global(m: *mut tn_module, name: *const c_char) -> tn_global;
    pub fn tn_is_defined(m: *mut tn_module, symbol: tn_symbol) -> bool;
    pub fn tn_symbol_type(m: *mut tn_module, symbol: tn_symbol) -> tn_type;
    pub fn tn_struct(
        cx: *mut tn_context,
        name: *const c_char,
        layout: tn_layout,
        fields: *const tn_field_spec,
        count: usize,
    ) -> tn_type;
    pub fn tn_union(
        cx: *mut tn_context,
        name: *const c_char,
        layout: tn_layout,
        fields: *const tn_field_spec,
        count: usize,
    ) -> tn_type;
    pub fn tn_tagged_union(
        cx: *mut tn_context,
        name: *const c_char,
        fields: *const tn_field_spec,
        count: usize,
    ) -> tn_type;
    pub fn tn_tuple(
        cx: *mut tn_context,
        layout: tn_layout,
        types: *const tn_type,
        count: usize,
    ) -> tn_type;
    pub fn tn_enum(
        cx: *mut tn_context,
        name: *const c_char,
        integer: tn_type,
        enumerators: *const tn_enumerator,
        count: usize,
        exhaustive: bool,
    ) -> tn_type;
    pub fn tn_name_enum_value(
        cx: *mut tn_context,
        enumeration: tn_type,
        value: tn_wide,
        name: *const c_char,
    );
    pub fn tn_record(
        cx: *mut tn_context,
        kind: tn_kind,
        name: *const c_char,
        options: *const tn_record_options,
    ) -> tn_type;
    pub fn tn_add_field(
        cx: *mut tn_context,
        record: tn_type,
        name: *const c_char,
        type_: tn_type,
        options: *const tn_field_options,
    ) -> bool;
    pub fn tn_set_backing(cx: *mut tn_context, record: tn_type, backing: tn_type) -> bool;
    pub fn tn_finish_record(cx: *mut tn_context, record: tn_type) -> bool;
    pub fn tn_typedef(
        cx: *mut tn_context,
        name: *const c_char,
        type_: tn_type,
        options: *const tn_typedef_options,
    ) -> tn_type;
    pub fn tn_layout_of(cx: *mut tn_context, record: tn_type) -> tn_layout;
    pub fn tn_field_count(cx: *mut tn_context, record: tn_type) -> u32;
    pub fn tn_field_name(cx: *mut tn_context, record: tn_type, index: u32) -> *const c_char;
    pub fn tn_find_field(cx: *mut tn_context, record: tn_type, name: *const c_char) -> i32;
    pub fn tn_enumerator_value(cx: *mut tn_context, enumeration: tn_type, index: u32) -> tn_wide;
    pub fn tn_field_type(cx: *mut tn_context, record: tn_type, index: u32) -> tn_type;
    pub fn tn_field_alignment(cx: *mut tn_context, record: tn_type, index: u32) -> u32;
    pub fn tn_offset_of(cx: *mut tn_context, record: tn_type, index: u32) -> u64;
    pub fn tn_field_bit_offset(cx: *mut tn_context, record: tn_type, index: u32) -> u64;
    pub fn tn_field_bit_size(cx: *mut tn_context, record: tn_type, index: u32) -> u64;
    pub fn tn_tag_layout_of(cx: *mut tn_context, type_: tn_type) -> tn_tag_layout;
    pub fn tn_host_type(cx: *mut tn_context, type_: *const tn_descriptor) -> tn_type;
    pub fn tn_host_const(
        m: *mut tn_module,
        type_: *const tn_descriptor,
        value: *const c_void,
    ) -> tn_const;
    pub fn tn_host_array(
        m: *mut tn_module,
        element: *const tn_descriptor,
        values: *const c_void,
        count: usize,
    ) -> tn_const;
    pub fn tn_host_bind(m: *mut tn_module, address: usize, pointer: tn_const);
    pub fn tn_const_as(m: *mut tn_module, type_: tn_type, constant: tn_const) -> tn_const;
    pub fn tn_catch_new(b: *mut tn_builder, type_: tn_type) -> tn_block;
    pub fn tn_catch_all_new(b: *mut tn_builder) -> tn_block;
    pub fn tn_cleanup_new(b: *mut tn_builder) -> tn_block;
    pub fn tn_set_handler(b: *mut tn_builder, handler: tn_block);
    pub fn tn_current_handler(b: *mut tn_builder) -> tn_block;
    pub fn tn_exception_type(cx: *mut tn_context) -> tn_type;
    pub fn tn_throw(b: *mut tn_builder, value: tn_value);
    pub fn tn_rethrow(b: *mut tn_builder, exception: tn_value);
    pub fn tn_resume(b: *mut tn_builder, cleanup: tn_block);
    pub fn tn_release_exception(b: *mut tn_builder, exception: tn_value);
    pub fn tn_set_personality(b: *mut tn_builder, personality: tn_func);
    pub fn tn_catch_foreign_new(b: *mut tn_builder, type_info: tn_global) -> tn_block;
    pub fn tn_landing_new(b: *mut tn_builder, clauses: *const tn_clause, count: usize) -> tn_block;
    pub fn tn_selector_value(b: *mut tn_builder, type_info: tn_global) -> tn_value;
    pub fn tn_resume_with(b: *mut tn_builder, exception: tn_value, selector: tn_value);
    pub fn tn_set_explainer(m: *mut tn_module, explainer: *const tn_explainer);
    pub fn tn_explain_type(m: *mut tn_module, type_: tn_type, own: *const c_void);
    pub fn tn_explain_function(m: *mut tn_module, function: tn_func, own: *const c_void);
    pub fn tn_explain_global(m: *mut tn_module, global: tn_global, own: *const c_void);
    pub fn tn_explained_descriptor(
        m: *mut tn_module,
        type_: tn_type,
        own: *const c_void,
    ) -> tn_global;
    pub fn tn_explained_metadata(
        b: *mut tn_builder,
        type_: tn_type,
        own: *const c_void,
    ) -> tn_value;
    pub fn tn_call_explained(
        b: *mut tn_builder,
        callee: tn_func,
        types: *const tn_type,
        own: *const *const c_void,
        type_count: usize,
        args: *const tn_value,
        count: usize,
    ) -> tn_value;
    pub fn tn_update_errors(m: *mut tn_module);
    pub fn tn_type_parameter(cx: *mut tn_context, name: *const c_char) -> tn_type;
    pub fn tn_count_parameter(cx: *mut tn_context, name: *const c_char) -> tn_type;
    pub fn tn_count(cx: *mut tn_context, count: u64) -> tn_type;
    pub fn tn_array_counted(cx: *mut tn_context, element: tn_type, count: tn_type) -> tn_type;
    pub fn tn_count_of(cx: *mut tn_context, array: tn_type) -> tn_type;
    pub fn tn_generic_record(
        cx: *mut tn_context,
        kind: tn_kind,
        name: *const c_char,
        parameters: *const tn_type,
        count: usize,
        options: *const tn_record_options,
    ) -> tn_type;
    pub fn tn_generic_signature(
        cx: *mut tn_context,
        parameters: *const tn_type,
        count: usize,
        signature: tn_type,
    ) -> tn_type;
    pub fn tn_instantiate(
        cx: *mut tn_context,
        generic: tn_type,
        arguments: *const tn_type,
        count: usize,
    ) -> tn_type;
    pub fn tn_is_dynamic(cx: *mut tn_context, type_: tn_type) -> bool;
    pub fn tn_raw_bytes(cx: *mut tn_context, size: u64, alignment: u32) -> tn_type;
    pub fn tn_raw_like(cx: *mut tn_context, like: tn_type, moves_as_like: bool) -> tn_type;
    pub fn tn_raw_like_array(
        cx: *mut tn_context,
        like: tn_type,
        count: tn_type,
        moves_as_like: bool,
    ) -> tn_type;
    pub fn tn_raw_contents(b: *mut tn_builder, raw: tn_place) -> tn_place;
    pub fn tn_set_witnesses(
        m: *mut tn_module,
        record: tn_type,
        witnesses: *const tn_witnesses,
    ) -> bool;
    pub fn tn_witness_flags(cx: *mut tn_context, type_: tn_type) -> u32;
    pub fn tn_copy(b: *mut tn_builder, to: tn_place, from: tn_place);
    pub fn tn_take(b: *mut tn_builder, to: tn_place, from: tn_place);
    pub fn tn_destroy(b: *mut tn_builder, place: tn_place);
    pub fn tn_assign_copy(b: *mut tn_builder, to: tn_place, from: tn_place);
    pub fn tn_assign_take(b: *mut tn_builder, to: tn_place, from: tn_place);
    pub fn tn_size_value(b: *mut tn_builder, type_: tn_type) -> tn_value;
    pub fn tn_align_value(b: *mut tn_builder, type_: tn_type) -> tn_value;
    pub fn tn_offset_value(b: *mut tn_builder, record: tn_type, index: u32) -> tn_value;
    pub fn tn_count_value(b: *mut tn_builder, count: tn_type) -> tn_value;
    pub fn tn_metadata_value(b: *mut tn_builder, type_: tn_type) -> tn_value;
    pub fn tn_call_generic(
        b: *mut tn_builder,
        callee: tn_func,
        types: *const tn_type,
        type_count: usize,
        args: *const tn_value,
        count: usize,
    ) -> tn_value;
    pub fn tn_library_open(path: *const c_char, problem: *mut tn_problem) -> *mut tn_library;
    pub fn tn_library_read(path: *const c_char, problem: *mut tn_problem) -> *mut tn_library;
    pub fn tn_library_close(library: *mut tn_library);
    pub fn tn_library_table(library: *const tn_library) -> *const tn_table;
    pub fn tn_lookup(
        table: *const tn_table,
        name: *const c_char,
        signature: *const tn_descriptor,
        problem: *mut tn_problem,
    ) -> tn_function_pointer;
    pub fn tn_lookup_type(table: *const tn_table, name: *const c_char) -> *const tn_descriptor;
    pub fn tn_descriptors_match(
        expected: *const tn_descriptor,
        actual: *const tn_descriptor,
        problem: *mut tn_problem,
    ) -> bool;
    pub fn tn_format_value(
        type_: *const tn_descriptor,
        value: *const c_void,
        text: *mut c_char,
        capacity: usize,
    ) -> usize;
    pub fn tn_print_value(type_: *const tn_descriptor, value: *const c_void);
    pub fn tn_values_equal(type_: *const tn_descriptor, a: *const c_void, b: *const c_void)
    -> bool;
    pub fn tn_check_encodable(type_: *const tn_descriptor, problem: *mut tn_problem) -> tn_status;
    pub fn tn_encode(
        type_: *const tn_descriptor,
        value: *const c_void,
        encoded: *mut tn_bytes,
        problem: *mut tn_problem,
    ) -> tn_status;
    pub fn tn_decode(
        type_: *const tn_descriptor,
        bytes: *const u8,
        length: usize,
        value: *mut c_void,
        storage: *mut *mut tn_storage,
        problem: *mut tn_problem,
    ) -> tn_status;
    pub fn tn_storage_release(storage: *mut tn_storage);
    pub fn tn_call_guarded(
        function: Option<unsafe extern "C" fn(data: *mut c_void)>,
        data: *mut c_void,
        problem: *mut tn_problem,
    ) -> tn_status;
    pub fn tn_guard_next(
        guard: *mut tn_guard,
        function: tn_function_pointer,
    ) -> tn_function_pointer;
    pub fn tn_import_llvm(
        m: *mut tn_module,
        bytes: *const c_void,
        size: usize,
        options: *const tn_import_options,
    ) -> bool;
    pub fn tn_llvm_triple(cx: *mut tn_context, bytes: *const c_void, size: usize) -> *const c_char;
    pub fn tn_chosen_backend(cx: *mut tn_context, options: *const tn_compile_options)
    -> tn_backend;
    pub fn tn_emit(
        m: *mut tn_module,
        format: tn_format,
        path: *const c_char,
        compile_options: *const tn_compile_options,
        link_options: *const tn_link_options,
    ) -> bool;
    pub fn tn_emit_with_companion(
        m: *mut tn_module,
        format: tn_format,
        path: *const c_char,
        compile_options: *const tn_compile_options,
        link_options: *const tn_link_options,
        companion_path: *const c_char,
        bytes: *const c_char,
        size: usize,
    ) -> bool;
    pub fn tn_emit_to_memory(
        m: *mut tn_module,
        format: tn_format,
        compile_options: *const tn_compile_options,
        receiver: tn_receiver,
        data: *mut c_void,
    ) -> bool;
    pub fn tn_list_headers(
        m: *mut tn_module,
        compile_options: *const tn_compile_options,
        link_options: *const tn_link_options,
        receiver: tn_receiver,
        data: *mut c_void,
    ) -> bool;
    pub fn tn_compile_ahead(m: *mut tn_module, options: *const tn_compile_options);
    pub fn tn_compile_once(m: *mut tn_module, options: *const tn_compile_options);
    pub fn tn_jit_new(cx: *mut tn_context, options: *const tn_compile_options) -> *mut tn_jit;
    pub fn tn_jit_new_with(
        cx: *mut tn_context,
        compile_options: *const tn_compile_options,
        jit_options: *const tn_jit_options,
    ) -> *mut tn_jit;
    pub fn tn_jit_release(jit: *mut tn_jit);
    pub fn tn_jit_define_function(
        jit: *mut tn_jit,
        name: *const c_char,
        signature: tn_type,
        function: tn_function_pointer,
    ) -> bool;
    pub fn tn_jit_define_global(
        jit: *mut tn_jit,
        name: *const c_char,
        type_: tn_type,
        address: *mut c_void,
    ) -> bool;
    pub fn tn_jit_add(jit: *mut tn_jit, m: *mut tn_module) -> *mut tn_code;
    pub fn tn_jit_add_with(
        jit: *mut tn_jit,
        m: *mut tn_module,
        options: *const tn_compile_options,
    ) -> *mut tn_code;
    pub fn tn_jit_add_helpers(
        jit: *mut tn_jit,
        m: *mut tn_module,
        options: *const tn_compile_options,
    ) -> *mut tn_code;
    pub fn tn_jit_add_object(
        jit: *mut tn_jit,
        cx: *mut tn_context,
        bytes: *const c_void,
        size: usize,
    ) -> *mut tn_code;
    pub fn tn_code_was_cached(code: *const tn_code) -> bool;
    pub fn tn_code_release(code: *mut tn_code);
    pub fn tn_code_keep(code: *mut tn_code);
    pub fn tn_jit_pin(jit: *mut tn_jit) -> *mut tn_pin;
    pub fn tn_pin_release(pin: *mut tn_pin);
    pub fn tn_code_function(
        code: *mut tn_code,
        name: *const c_char,
        signature: tn_type,
    ) -> tn_function_pointer;
    pub fn tn_code_global(code: *mut tn_code, name: *const c_char, type_: tn_type) -> *mut c_void;
    pub fn tn_code_symbol_type(code: *mut tn_code, name: *const c_char) -> tn_type;
    pub fn tn_code_global_flags(code: *mut tn_code, name: *const c_char) -> u32;
    pub fn tn_jit_function(
        jit: *mut tn_jit,
        name: *const c_char,
        signature: tn_type,
    ) -> tn_function_pointer;
    pub fn tn_jit_global(jit: *mut tn_jit, name: *const c_char, type_: tn_type) -> *mut c_void;
    pub fn tn_jit_function_in(
        jit: *mut tn_jit,
        cx: *mut tn_context,
        name: *const c_char,
        signature: tn_type,
    ) -> tn_function_pointer;
    pub fn tn_jit_global_in(
        jit: *mut tn_jit,
        cx: *mut tn_context,
        name: *const c_char,
        type_: tn_type,
    ) -> *mut c_void;
    pub fn tn_code_request_tier(
        code: *mut tn_code,
        name: *const c_char,
        level: tn_optimization,
    ) -> bool;
    pub fn tn_code_await_tiers(code: *mut tn_code) -> bool;
    pub fn tn_code_cancel_tiers(code: *mut tn_code);
    pub fn tn_jit_locate(jit: *mut tn_jit, address: *const c_void, site: *mut tn_code_site)
    -> bool;
    pub fn tn_code_locate(code: *mut tn_code, name: *const c_char, site: *mut tn_code_site)
    -> bool;
    pub fn tn_set_group(m: *mut tn_module, symbol: tn_symbol, group: *const c_char);
    pub fn tn_keep(m: *mut tn_module, symbol: tn_symbol);
    pub fn tn_add_constructor(m: *mut tn_module, function: tn_func, priority: u32);
    pub fn tn_add_destructor(m: *mut tn_module, function: tn_func, priority: u32);
    pub fn tn_set_thread_model(m: *mut tn_module, global: tn_global, model: tn_thread_model);
    pub fn tn_complete(m: *mut tn_module, symbol: tn_symbol, type_: tn_type);
    pub fn tn_asm(
        b: *mut tn_builder,
        text: *const c_char,
        operands: *const tn_asm_operand,
        count: usize,
        clobbers: *const c_char,
        flags: u32,
    );
    pub fn tn_intrinsic(
        b: *mut tn_builder,
        name: *const c_char,
        result: tn_type,
        args: *const tn_value,
        count: usize,
    ) -> tn_value;
    pub fn tn_set_features(m: *mut tn_module, function: tn_func, features: *const c_char);
    pub fn tn_binary(
        b: *mut tn_builder,
        op: tn_op,
        mode: tn_mode,
        x: tn_value,
        y: tn_value,
    ) -> tn_value;
    pub fn tn_binary_flagged(
        b: *mut tn_builder,
        op: tn_op,
        x: tn_value,
        y: tn_value,
        fault: *mut tn_value,
    ) -> tn_value;
    pub fn tn_binary_or_jump(
        b: *mut tn_builder,
        op: tn_op,
        x: tn_value,
        y: tn_value,
        on_fault: tn_block,
    ) -> tn_value;
    pub fn tn_add(b: *mut tn_builder, x: tn_value, y: tn_value) -> tn_value;
    pub fn tn_sub(b: *mut tn_builder, x: tn_value, y: tn_value) -> tn_value;
    pub fn tn_mul(b: *mut tn_builder, x: tn_value, y: tn_value) -> tn_value;
    pub fn tn_div(b: *mut tn_builder, x: tn_value, y: tn_value) -> tn_value;
    pub fn tn_rem(b: *mut tn_builder, x: tn_value, y: tn_value) -> tn_value;
    pub fn tn_negate(b: *mut tn_builder, mode: tn_mode, x: tn_value) -> tn_value;
    pub fn tn_unary(b: *mut tn_builder, op: tn_unary_op, x: tn_value) -> tn_value;
    pub fn tn_multiply_add(b: *mut tn_builder, x: tn_value, y: tn_value, z: tn_value) -> tn_value;
    pub fn tn_set_fast_math(b: *mut tn_builder, fast: bool);
    pub fn tn_compare(
        b: *mut tn_builder,
        comparison: tn_comparison,
        x: tn_value,
        y: tn_value,
    ) -> tn_value;
    pub fn tn_select(
        b: *mut tn_builder,
        condition: tn_value,
        if_true: tn_value,
        if_false: tn_value,
    ) -> tn_value;
    pub fn tn_cast(b: *mut tn_builder, mode: tn_mode, type_: tn_type, x: tn_value) -> tn_value;
    pub fn tn_cast_flagged(
        b: *mut tn_builder,
        type_: tn_type,
        x: tn_value,
        fault: *mut tn_value,
    ) -> tn_value;
    pub fn tn_bit_cast(b: *mut tn_builder, type_: tn_type, x: tn_value) -> tn_value;
    pub fn tn_freeze(b: *mut tn_builder, x: tn_value) -> tn_value;
    pub fn tn_splat(b: *mut tn_builder, vector: tn_type, lane: tn_value) -> tn_value;
    pub fn tn_replace_lane(
        b: *mut tn_builder,
        vector: tn_value,
        index: tn_value,
        lane: tn_value,
    ) -> tn_value;
    pub fn tn_shuffle(
        b: *mut tn_builder,
        x: tn_value,
        y: tn_value,
        lanes: *const u32,
        count: usize,
    ) -> tn_value;
    pub fn tn_reduce(b: *mut tn_builder, op: tn_op, vector: tn_value) -> tn_value;
    pub fn tn_local(b: *mut tn_builder, type_: tn_type, name: *const c_char) -> tn_place;
    pub fn tn_local_aligned(
        b: *mut tn_builder,
        type_: tn_type,
        name: *const c_char,
        alignment: u32,
    ) -> tn_place;
    pub fn tn_local_from(
        b: *mut tn_builder,
        type_: tn_type,
        name: *const c_char,
        value: tn_value,
    ) -> tn_place;
    pub fn tn_global_place(b: *mut tn_builder, global: tn_global) -> tn_place;
    pub fn tn_deref(b: *mut tn_builder, pointer: tn_value) -> tn_place;
    pub fn tn_place_at(
        b: *mut tn_builder,
        pointer: tn_value,
        offset: i64,
        type_: tn_type,
        alignment: u32,
    ) -> tn_place;
    pub fn tn_value_place(b: *mut tn_builder, value: tn_value) -> tn_place;
    pub fn tn_result_place(b: *mut tn_builder) -> tn_place;
    pub fn tn_stack_allocate(b: *mut tn_builder, element: tn_type, count: tn_value) -> tn_value;
    pub fn tn_stack_allocate_aligned(
        b: *mut tn_builder,
        element: tn_type,
        count: tn_value,
        alignment: u32,
    ) -> tn_value;
    pub fn tn_stack_save(b: *mut tn_builder) -> tn_value;
    pub fn tn_stack_restore(b: *mut tn_builder, mark: tn_value);
    pub fn tn_field(b: *mut tn_builder, aggregate: tn_place, name: *const c_char) -> tn_place;
    pub fn tn_field_at(b: *mut tn_builder, aggregate: tn_place, index: u32) -> tn_place;
    pub fn tn_payload(b: *mut tn_builder, optional: tn_place) -> tn_place;
    pub fn tn_element(b: *mut tn_builder, array: tn_place, index: tn_value) -> tn_place;
    pub fn tn_index(b: *mut tn_builder, pointer: tn_value, index: tn_value) -> tn_place;
    pub fn tn_volatile(b: *mut tn_builder, place: tn_place) -> tn_place;
    pub fn tn_place_type(b: *mut tn_builder, place: tn_place) -> tn_type;
    pub fn tn_address(b: *mut tn_builder, place: tn_place) -> tn_value;
    pub fn tn_advance(b: *mut tn_builder, pointer: tn_value, count: tn_value) -> tn_value;
    pub fn tn_pointer_difference(b: *mut tn_builder, x: tn_value, y: tn_value) -> tn_value;
    pub fn tn_load(b: *mut tn_builder, place: tn_place) -> tn_value;
    pub fn tn_store(b: *mut tn_builder, place: tn_place, value: tn_value);
    pub fn tn_load_tag(b: *mut tn_builder, place: tn_place) -> tn_value;
    pub fn tn_set_tag(b: *mut tn_builder, place: tn_place, index: u32);
    pub fn tn_memory_copy(b: *mut tn_builder, to: tn_place, from: tn_place, count: tn_value);
    pub fn tn_memory_move(b: *mut tn_builder, to: tn_place, from: tn_place, count: tn_value);
    pub fn tn_memory_fill(b: *mut tn_builder, to: tn_place, item: tn_value, count: tn_value);
    pub fn tn_atomic_load(b: *mut tn_builder, place: tn_place, ordering: tn_ordering) -> tn_value;
    pub fn tn_atomic_store(
        b: *mut tn_builder,
        place: tn_place,
        value: tn_value,
        ordering: tn_ordering,
    );
    pub fn tn_atomic_update(
        b: *mut tn_builder,
        op: tn_atomic_op,
        place: tn_place,
        operand: tn_value,
        ordering: tn_ordering,
    ) -> tn_value;
    pub fn tn_atomic_compare_exchange(
        b: *mut tn_builder,
        place: tn_place,
        expected: tn_value,
        desired: tn_value,
        on_success: tn_ordering,
        on_failure: tn_ordering,
        exchanged: *mut tn_value,
    ) -> tn_value;
    pub fn tn_atomic_fence(b: *mut tn_builder, ordering: tn_ordering);
    pub fn tn_assume(b: *mut tn_builder, condition: tn_value);
    pub fn tn_assume_range(b: *mut tn_builder, value: tn_value, first: tn_value, last: tn_value);
    pub fn tn_begin_lifetime(b: *mut tn_builder, local: tn_place);
    pub fn tn_end_lifetime(b: *mut tn_builder, local: tn_place);
    pub fn tn_alias_class_new(m: *mut tn_module, parent: tn_alias_class) -> tn_alias_class;
    pub fn tn_load_in_class(
        b: *mut tn_builder,
        place: tn_place,
        alias_class: tn_alias_class,
    ) -> tn_value;
    pub fn tn_store_in_class(
        b: *mut tn_builder,
        place: tn_place,
        value: tn_value,
        alias_class: tn_alias_class,
    );
    pub fn tn_descriptor_type(cx: *mut tn_context) -> tn_type;
    pub fn tn_descriptor_global(m: *mut tn_module, type_: tn_type) -> tn_global;
    pub fn tn_print_line(b: *mut tn_builder, value: tn_value);
    pub fn tn_add_table(m: *mut tn_module) -> tn_global;
    pub fn tn_set_table_name(m: *mut tn_module, symbol: tn_symbol, name: *const c_char);
    pub fn tn_set_default(m: *mut tn_module, record: tn_type, index: u32, value: tn_const);
    pub fn tn_add_rename(
        m: *mut tn_module,
        owner: *const c_char,
        from: *const c_char,
        to: *const c_char,
    );
    pub fn tn_add_entry_point(
        m: *mut tn_module,
        name: *const c_char,
        functions: *const tn_func,
        count: usize,
    ) -> tn_func;
    pub fn tn_c_header(m: *mut tn_module) -> *const c_char;
    pub fn tn_reloadable_open(path: *const c_char, problem: *mut tn_problem) -> *mut tn_reloadable;
    pub fn tn_reloadable_close(library: *mut tn_reloadable);
    pub fn tn_reloadable_table(library: *const tn_reloadable) -> *const tn_table;
    pub fn tn_reloadable_lookup(
        library: *mut tn_reloadable,
        name: *const c_char,
        signature: *const tn_descriptor,
        problem: *mut tn_problem,
    ) -> tn_function_pointer;
    pub fn tn_lookup_variable(
        table: *const tn_table,
        name: *const c_char,
        type_: *const tn_descriptor,
        problem: *mut tn_problem,
    ) -> *mut c_void;
    pub fn tn_reload(library: *mut tn_reloadable, problem: *mut tn_problem) -> tn_reload_outcome;
    pub fn tn_jit_add_reloadable(
        jit: *mut tn_jit,
        m: *mut tn_module,
        problem: *mut tn_problem,
    ) -> *mut tn_reloadable;
    pub fn tn_jit_reload(
        library: *mut tn_reloadable,
        m: *mut tn_module,
        problem: *mut tn_problem,
    ) -> bool;
    pub fn tn_object_new(
        library: *mut tn_reloadable,
        type_: *const tn_descriptor,
        count: usize,
        problem: *mut tn_problem,
    ) -> *mut tn_object;
    pub fn tn_object_register(
        library: *mut tn_reloadable,
        type_: *const tn_descriptor,
        address: *mut c_void,
        count: usize,
        problem: *mut tn_problem,
    ) -> *mut tn_object;
    pub fn tn_object_release(object: *mut tn_object);
    pub fn tn_object_address(object: *const tn_object) -> *mut c_void;
    pub fn tn_object_type(object: *const tn_object) -> *const tn_descriptor;
    pub fn tn_object_at(library: *const tn_reloadable, address: *const c_void) -> *mut tn_object;
    pub fn tn_reloadable_rename(
        library: *mut tn_reloadable,
        owner: *const c_char,
        from: *const c_char,
        to: *const c_char,
        problem: *mut tn_problem,
    ) -> bool;
    pub fn tn_reloadable_convert(
        library: *mut tn_reloadable,
        name: *const c_char,
        converter: tn_converter,
        data: *mut c_void,
        problem: *mut tn_problem,
    ) -> bool;
    pub fn tn_reloadable_changes(library: *const tn_reloadable) -> *const tn_changes;
    pub fn tn_compare_tables(
        from: *const tn_table,
        to: *const tn_table,
        problem: *mut tn_problem,
    ) -> *mut tn_changes;
    pub fn tn_changes_release(changes: *mut tn_changes);
    pub fn tn_clock() -> f64;
    pub fn tn_module_add_timing(m: *mut tn_module, phase: tn_phase, timing: tn_timing);
    pub fn tn_module_timing(m: *mut tn_module, phase: tn_phase) -> tn_timing;
    pub fn tn_module_counter(m: *mut tn_module, counter: tn_counter) -> u64;
    pub fn tn_visit_roots(visit: tn_root_visitor, data: *mut c_void) -> usize;
    pub fn tn_module_save(m: *mut tn_module, receiver: tn_receiver, data: *mut c_void) -> bool;
    pub fn tn_module_load(cx: *mut tn_context, bytes: *const c_void, size: usize)
    -> *mut tn_module;
    pub fn tn_saved_options(
        bytes: *const c_void,
        size: usize,
        options: *mut tn_context_options,
    ) -> bool;
    pub fn tn_module_join(m: *mut tn_module, other: *mut tn_module) -> bool;
}
