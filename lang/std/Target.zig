//! The machine a program is compiled for. The enums also name machines that Tenon does not
//! target, so that portable programs can mention them.

const Target = @This();
const Endian = @import("builtin.zig").Endian;

cpu: Cpu,
os: Os,
abi: Abi,
ofmt: ObjectFormat,

pub const ObjectFormat = enum { c, coff, elf, goff, hex, macho, plan9, raw, spirv, wasm, xcoff };

pub const Abi = enum {
    // zig fmt: off
    android, androideabi, code16, cygnus, eabi, eabihf, gnu, gnuabi64, gnuabin32, gnueabi, gnueabihf, gnuf32,
    gnusf, gnux32, ilp32, itanium, macabi, msvc, musl, muslabi64, muslabin32, musleabi, musleabihf, muslf32,
    muslsf, muslx32, none, ohos, ohoseabi, simulator,
    // zig fmt: on

    pub inline fn float(abi: Abi) enum { hard, soft } {
        return if (abi == .eabi or abi == .gnueabi or abi == .musleabi) .soft else .hard;
    }

    pub inline fn isGnu(abi: Abi) bool {
        return abi == .gnu or abi == .gnueabi or abi == .gnueabihf;
    }

    pub inline fn isMusl(abi: Abi) bool {
        return abi == .musl or abi == .musleabi or abi == .musleabihf;
    }

    pub inline fn isAndroid(abi: Abi) bool {
        return abi == .android or abi == .androideabi;
    }
};

pub const Os = struct {
    tag: Tag,

    pub const Tag = enum {
        // zig fmt: off
        aix, amdhsa, amdpal, contiki, cuda, dragonfly, driverkit, emscripten, freebsd, freestanding, fuchsia,
        haiku, hermit, hurd, illumos, ios, linux, macos, mesa3d, netbsd, nvcl, openbsd, opencl, opengl, other,
        plan9, ps3, ps4, ps5, rtems, serenity, solaris, tvos, uefi, visionos, vulkan, wasi, watchos, windows,
        zos,
        // zig fmt: on

        pub inline fn isDarwin(tag: Tag) bool {
            return tag == .macos or tag == .ios or tag == .tvos or tag == .watchos;
        }

        pub inline fn isBSD(tag: Tag) bool {
            return tag.isDarwin() or tag == .freebsd or tag == .netbsd or tag == .openbsd or tag == .dragonfly;
        }
    };
};

pub const Cpu = struct {
    arch: Arch,

    /// A program is not told of optional features, so it takes its portable path.
    pub inline fn has(_: Cpu, comptime _: @Type(.enum_literal), comptime _: @Type(.enum_literal)) bool {
        return false;
    }

    pub const Arch = enum {
        // zig fmt: off
        aarch64, aarch64_be, amdgcn, arc, arm, armeb, avr, bpfeb, bpfel, csky, hexagon, kalimba, lanai,
        loongarch32, loongarch64, m68k, mips, mips64, mips64el, mipsel, msp430, nvptx, nvptx64, or1k, powerpc,
        powerpc64, powerpc64le, powerpcle, propeller, riscv32, riscv64, s390x, sparc, sparc64, spirv32,
        spirv64, thumb, thumbeb, ve, wasm32, wasm64, x86, x86_64, xcore, xtensa,
        // zig fmt: on

        pub inline fn endian(arch: Arch) Endian {
            return switch (arch) {
                .aarch64_be, .armeb, .thumbeb, .bpfeb, .lanai, .m68k, .mips, .mips64, .or1k => .big,
                .powerpc, .powerpc64, .s390x, .sparc, .sparc64 => .big,
                else => .little,
            };
        }

        pub inline fn isX86(arch: Arch) bool {
            return arch == .x86 or arch == .x86_64;
        }

        pub inline fn isArm(arch: Arch) bool {
            return arch == .arm or arch == .armeb or arch == .thumb or arch == .thumbeb;
        }

        pub inline fn isThumb(arch: Arch) bool {
            return arch == .thumb or arch == .thumbeb;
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

        pub inline fn isMIPS32(arch: Arch) bool {
            return arch == .mips or arch == .mipsel;
        }

        pub inline fn isMIPS64(arch: Arch) bool {
            return arch == .mips64 or arch == .mips64el;
        }

        pub inline fn isPowerPC(arch: Arch) bool {
            return arch == .powerpc or arch == .powerpcle or arch == .powerpc64 or arch == .powerpc64le;
        }

        pub inline fn isPowerPC32(arch: Arch) bool {
            return arch == .powerpc or arch == .powerpcle;
        }

        pub inline fn isPowerPC64(arch: Arch) bool {
            return arch == .powerpc64 or arch == .powerpc64le;
        }

        pub inline fn isSPARC(arch: Arch) bool {
            return arch == .sparc or arch == .sparc64;
        }

        pub inline fn isLoongArch(arch: Arch) bool {
            return arch == .loongarch32 or arch == .loongarch64;
        }

        pub inline fn isSpirV(arch: Arch) bool {
            return arch == .spirv32 or arch == .spirv64;
        }
    };
};

/// Of the targets that Tenon has.
pub fn ptrBitWidth(target: *const Target) u16 {
    return switch (target.cpu.arch) {
        .arm, .thumb, .wasm32, .x86 => 32,
        else => 64,
    };
}
