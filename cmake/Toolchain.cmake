# The compiler and linker settings that all of Tenon's targets share.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
find_package(Threads REQUIRED)

# The folders of src/host that serve the system for which Tenon is being built.
if(WIN32)
    set(TENON_HOST_FOLDERS windows)
elseif(APPLE)
    set(TENON_HOST_FOLDERS posix macos)
else()
    set(TENON_HOST_FOLDERS posix linux)
endif()

# The compiler as a custom command must run it, for CMake adds the target only to its own rules.
separate_arguments(TENON_CC NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1}")
list(PREPEND TENON_CC ${CMAKE_C_COMPILER})
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
    list(APPEND TENON_CC ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET})
endif()
if(CMAKE_SYSROOT)
    list(APPEND TENON_CC --sysroot=${CMAKE_SYSROOT})
endif()

add_compile_definitions(_GNU_SOURCE $<$<BOOL:${TENON_VERIFY}>:TENON_VERIFY>)
if(APPLE)
    # The plain ones would ask the kernel for the signal mask, for each function that is compiled.
    set(TENON_SYSTEM_OPTIONS -Dsetjmp=_setjmp -Dlongjmp=_longjmp)
    set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,) # which CMake sets only on a Mac
else()
    # Tenon's calls to its own public functions bind at once, and so can be inlined.
    set(TENON_SYSTEM_OPTIONS -fno-semantic-interposition)
endif()
add_compile_options(-Wall -Wextra $<$<BOOL:${TENON_WERROR}>:-Werror>)

if(WIN32)
    # A jump unwinds no frame, as elsewhere. The small model makes no stubs for variables, which a
    # linker would merge with a user's of the same name. No program needs a DLL of gcc's.
    add_compile_definitions(__USE_MINGW_SETJMP_NON_SEH _WIN32_WINNT=0x0A00)
    add_compile_options(-mcmodel=small)
    add_link_options(-static LINKER:--build-id,--no-insert-timestamp,--stack=0x800000)
endif()

if(TENON_SANITIZE)
    add_compile_definitions(TENON_SANITIZED)
    add_compile_options(-fsanitize=${TENON_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TENON_SANITIZE})
    # clang would report adding zero to the null pointer of an empty vector, which it does define.
    add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
endif()

# With paths made relative, checkouts in different folders share one cache.
find_program(TENON_CCACHE ccache)
if(TENON_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_C_COMPILER_LAUNCHER)
    set(CMAKE_C_COMPILER_LAUNCHER
        env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${TENON_CCACHE})
endif()

# The objects hold machine code as well as the optimiser's input, so that only the tenon command
# pays for optimising at link time.
if(TENON_LTO AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(TENON_LTO_OPTIONS -flto=auto -ffat-lto-objects)
    add_link_options($<$<NOT:$<BOOL:$<TARGET_PROPERTY:TENON_LINK_WITH_LTO>>>:-fno-lto>)
endif()

# A relocation is three times a pointer's size unless it is packed, which glibc 2.36 can undo.
# A linker that cannot pack them for its machine only warns.
include(CheckCSourceCompiles)
set(CMAKE_REQUIRED_LINK_OPTIONS -Wl,--fatal-warnings,-z,pack-relative-relocs)
check_c_source_compiles("#include <features.h>
    int main(void) { _Static_assert(__GLIBC_PREREQ(2, 36), \"\"); }" TENON_UNPACKS_RELOCATIONS)
unset(CMAKE_REQUIRED_LINK_OPTIONS)
if(TENON_UNPACKS_RELOCATIONS)
    set(TENON_PACK_RELOCATIONS $<$<CONFIG:Release>:-Wl,-z,pack-relative-relocs>)
endif()

find_program(TENON_LLD ld.lld)
if(TENON_LLD AND NOT APPLE AND NOT CMAKE_CROSSCOMPILING AND CMAKE_BUILD_TYPE STREQUAL "Debug")
    add_link_options(-fuse-ld=lld)
endif()
