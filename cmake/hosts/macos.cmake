# Builds Tenon for a Mac on another machine, with the headers and the linker that Zig carries.
# macos-arm64.cmake and macos-x86_64.cmake choose the processor, and macos.prepare gives TENON_ZIG.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 20.0.0) # macOS 11
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TENON_ZIG)
# The first link would otherwise build two libraries of Zig's, and libSystem has all that is needed.
set(CMAKE_C_COMPILER ${TENON_ZIG} cc -target ${CMAKE_SYSTEM_PROCESSOR}-macos.11.0
                     -fno-sanitize=undefined -rtlib=none)

# `zig cc -c` starts a second process to run this, and so takes half as long again.
cmake_path(SET zig_library NORMALIZE ${TENON_ZIG}/../../lib/zig)
string(JOIN " " CMAKE_C_COMPILE_OBJECT
       "\"${TENON_ZIG}\" clang -target ${CMAKE_SYSTEM_PROCESSOR}-apple-macos11 -nostdinc"
       "-isystem \"${zig_library}/include\" -isystem \"${zig_library}/libc/include/any-macos-any\""
       "<DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")

foreach(tool AR RANLIB NM OBJCOPY INSTALL_NAME_TOOL)
    string(TOLOWER llvm-${tool} name)
    string(REPLACE _ - name ${name})
    find_program(CMAKE_${tool} NAMES ${name}-22 ${name}-21 ${name}-20 ${name}-19 REQUIRED)
endforeach()
