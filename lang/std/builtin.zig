//! The types that builtin functions take and return. The compiler finds them here by name.

pub const Type = @import("builtin/type.zig").Type;
pub const TypeId = @typeInfo(Type).@"union".tag_type.?;

pub const VaList = @VaList();

pub const Signedness = enum(u1) { signed, unsigned };
pub const Endian = enum { big, little };
pub const AddressSpace = enum(u5) { generic };
pub const CallingConvention = enum(u8) {
    auto,
    c,
    naked,
    @"inline",

    pub fn eql(a: CallingConvention, b: CallingConvention) bool {
        return a == b;
    }
};
pub const CallModifier = enum { auto, never_tail, never_inline, no_suspend, always_tail, always_inline, compile_time };
pub const BranchHint = enum(u3) { none, likely, unlikely, cold, unpredictable };
pub const FloatMode = enum { strict, optimized };
pub const ReduceOp = enum { And, Or, Xor, Min, Max, Add, Mul };
pub const AtomicOrder = enum { unordered, monotonic, acquire, release, acq_rel, seq_cst };
pub const AtomicRmwOp = enum { Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min };
pub const GlobalLinkage = enum(u2) { internal, strong, weak, link_once };
pub const SymbolVisibility = enum(u2) { default, hidden, protected };
pub const OptimizeMode = enum { Debug, ReleaseSafe, ReleaseFast, ReleaseSmall };

/// Tenon reports itself as `other`; the rest exist so that programs can compare against them.
pub const CompilerBackend = enum(u64) {
    other,
    stage1,
    stage2_llvm,
    stage2_c,
    stage2_wasm,
    stage2_arm,
    stage2_x86_64,
    stage2_aarch64,
    stage2_x86,
    stage2_riscv64,
    stage2_sparc64,
    stage2_spirv,
    stage2_powerpc,
    _,
};

pub const SourceLocation = struct {
    module: [:0]const u8,
    file: [:0]const u8,
    fn_name: [:0]const u8,
    line: u32,
    column: u32,
};

pub const ExportOptions = struct {
    name: []const u8,
    linkage: GlobalLinkage = .strong,
    section: ?[]const u8 = null,
    visibility: SymbolVisibility = .default,
};

pub const ExternOptions = struct {
    name: []const u8,
    library_name: ?[]const u8 = null,
    linkage: GlobalLinkage = .strong,
    visibility: SymbolVisibility = .default,
    is_thread_local: bool = false,
};

pub const PrefetchOptions = struct {
    rw: Rw = .read,
    locality: u2 = 3,
    cache: Cache = .data,

    pub const Rw = enum(u1) { read, write };
    pub const Cache = enum(u1) { instruction, data };
};

/// Tenon keeps no error return traces: `@errorReturnTrace()` is always null.
pub const StackTrace = struct { index: usize, instruction_addresses: []usize };

pub const TestFn = struct {
    name: []const u8,
    func: *const fn () anyerror!void,
    location: [:0]const u8,
};
