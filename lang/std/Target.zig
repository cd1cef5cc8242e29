//! The machine a program is compiled for. The enums also name machines that Tenon does not
//! target, so that portable programs can mention them.

const Target = @This();
const Endian = @import("builtin.zig").Endian;

cpu: Cpu,
os: Os,
abi: Abi,
ofmt: ObjectFormat,

pub const ObjectFormat = enum { c, coff, elf, macho, spirv, wasm };

pub const Abi = enum { none, gnu, gnueabi, gnueabihf, gnux32, eabi, eabihf, android, musl, musleabi, musleabihf, msvc };

pub const Os = struct {
    tag: Tag,

    pub const Tag = enum {
        freestanding,
        other,
        linux,
        dragonfly,
        freebsd,
        netbsd,
        openbsd,
        haiku,
        solaris,
        plan9,
        ios,
        macos,
        tvos,
        watchos,
        windows,
        uefi,
        emscripten,
        wasi,

        pub inline fn isDarwin(tag: Tag) bool {
            return tag == .macos or tag == .ios or tag == .tvos or tag == .watchos;
        }
    };
};

pub const Cpu = struct {
    arch: Arch,

    pub const Arch = enum {
        aarch64,
        aarch64_be,
        arm,
        armeb,
        thumb,
        thumbeb,
        avr,
        hexagon,
        loongarch64,
        mips,
        mipsel,
        mips64,
        mips64el,
        powerpc,
        powerpcle,
        powerpc64,
        powerpc64le,
        riscv32,
        riscv64,
        s390x,
        sparc,
        sparc64,
        wasm32,
        wasm64,
        x86,
        x86_64,

        pub inline fn endian(arch: Arch) Endian {
            return switch (arch) {
                .aarch64_be, .armeb, .thumbeb, .mips, .mips64, .powerpc, .powerpc64, .s390x, .sparc, .sparc64 => .big,
                else => .little,
            };
        }

        pub inline fn isX86(arch: Arch) bool {
            return arch == .x86 or arch == .x86_64;
        }

        pub inline fn isArm(arch: Arch) bool {
            return arch == .arm or arch == .armeb or arch == .thumb or arch == .thumbeb;
        }

        pub inline fn isAARCH64(arch: Arch) bool {
            return arch == .aarch64 or arch == .aarch64_be;
        }

        pub inline fn isRISCV(arch: Arch) bool {
            return arch == .riscv32 or arch == .riscv64;
        }

        pub inline fn isWasm(arch: Arch) bool {
            return arch == .wasm32 or arch == .wasm64;
        }

        pub inline fn isMIPS(arch: Arch) bool {
            return arch == .mips or arch == .mipsel or arch == .mips64 or arch == .mips64el;
        }

        pub inline fn isPowerPC(arch: Arch) bool {
            return arch == .powerpc or arch == .powerpcle or arch == .powerpc64 or arch == .powerpc64le;
        }
    };
};

pub fn ptrBitWidth(target: *const Target) u16 {
    return switch (target.cpu.arch) {
        .avr => 16,
        .arm, .armeb, .thumb, .thumbeb, .hexagon, .mips, .mipsel, .powerpc, .powerpcle, .riscv32, .sparc, .wasm32, .x86 => 32,
        else => 64,
    };
}
