//! `@import("builtin")`: facts about this compilation, typed from the bare names the compiler gives.

const build = @import("tenon_build");
const types = @import("builtin.zig");
const Target = @import("Target.zig");

pub const cpu: Target.Cpu = .{ .arch = build.arch };
pub const os: Target.Os = .{ .tag = build.os };
pub const abi: Target.Abi = build.abi;
pub const object_format: Target.ObjectFormat = switch (os.tag) {
    .windows => .coff,
    .macos => .macho,
    else => if (cpu.arch.isWasm()) .wasm else .elf,
};
pub const target: Target = .{ .cpu = cpu, .os = os, .abi = abi, .ofmt = object_format };

pub const mode: types.OptimizeMode = build.mode;
pub const is_test: bool = build.is_test;
pub const link_libc = os.tag != .freestanding;
pub const single_threaded = cpu.arch.isWasm();
pub const have_error_return_tracing = false;
pub const zig_backend: types.CompilerBackend = .other;
pub const zig_version_string = "0.15.2";
pub const zig_version: struct { major: usize, minor: usize, patch: usize } = .{ .major = 0, .minor = 15, .patch = 2 };

pub const test_functions: []const types.TestFn = @testFunctions();
