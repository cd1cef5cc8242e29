# Builds Tenon for a Mac on another machine, with the headers and the linker that Zig carries.
# macos-arm64.cmake and macos-x86_64.cmake choose the processor, and macos.prepare gives TENON_ZIG.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 20) # macOS 11
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TENON_ZIG)
set(CMAKE_C_COMPILER ${TENON_ZIG} cc -target ${CMAKE_SYSTEM_PROCESSOR}-macos.11.0)
# Zig would add its own checks to unoptimised code, and debug information to any.
set(CMAKE_C_FLAGS_INIT "-fno-sanitize=undefined -g0")
foreach(tool AR RANLIB STRIP OBJCOPY INSTALL_NAME_TOOL)
    string(TOLOWER llvm-${tool} name)
    string(REPLACE _ - name ${name})
    find_program(CMAKE_${tool} NAMES ${name}-22 ${name}-21 ${name}-20 ${name}-19 REQUIRED)
endforeach()
