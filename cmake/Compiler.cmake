# The language's front end, and the tenon command.
tenon_objects(tenon_lang_objects lang/*.c lang/*/*.c)
tenon_optimize(-O3 tenon_lang_objects)
if(APPLE AND CMAKE_C_COMPILER_ID MATCHES Clang) # see lang/quad/operators_macos.c
    target_compile_options(tenon_lang_objects PRIVATE "SHELL:-Xclang -mlong-double-128")
endif()
tenon_embed(tenon_lang_objects embedded_std ${PROJECT_SOURCE_DIR}/lang/std *.zig *.tn)

set(TENON_TOMMATH_SOURCE "" CACHE PATH "libtommath's sources, for a system that has no build of it")
if(TENON_TOMMATH_SOURCE)
    # As one unit, for starting the compiler is most of what each of its files costs.
    file(GLOB lines ${TENON_TOMMATH_SOURCE}/*.c)
    list(FILTER lines EXCLUDE REGEX "(rand|prime|deprecated)[^/]*$") # they link only if optimised
    list(TRANSFORM lines REPLACE ".+" "#include \"\\0\"\n")
    string(JOIN "" unit ${lines})
    file(CONFIGURE OUTPUT tommath.c CONTENT "@unit@" @ONLY)
    set(TENON_TOMMATH tenon_tommath)
    add_library(tenon_tommath STATIC ${CMAKE_CURRENT_BINARY_DIR}/tommath.c)
    target_compile_options(tenon_tommath PRIVATE -w -fvisibility=hidden)
    target_include_directories(tenon_lang_objects SYSTEM PRIVATE ${TENON_TOMMATH_SOURCE})
else()
    # An archive is preferred, since each shared library adds to the time the command takes to start.
    find_library(TENON_TOMMATH NAMES libtommath.a tommath REQUIRED)
    if(APPLE) # whose compiler does not look where its package managers install
        find_path(TENON_TOMMATH_INCLUDE tommath.h REQUIRED)
        target_include_directories(tenon_lang_objects SYSTEM PRIVATE ${TENON_TOMMATH_INCLUDE})
    endif()
endif()

add_library(tenon_lang STATIC $<TARGET_OBJECTS:tenon_lang_objects>)
target_link_libraries(tenon_lang INTERFACE tenon_internal ${TENON_TOMMATH} m)

list(TRANSFORM TENON_HOST_FOLDERS REPLACE ".+" cli/\\0/*.c OUTPUT_VARIABLE of_system)
tenon_objects(tenon_cli cli/*.c ${of_system})
add_executable(tenon $<TARGET_OBJECTS:tenon_cli>)
target_link_libraries(tenon PRIVATE tenon_lang)
target_link_options(tenon PRIVATE ${TENON_PACK_RELOCATIONS})
if(WIN32)
    enable_language(RC)
    target_sources(tenon PRIVATE cli/windows/tenon.rc)
    target_link_options(tenon PRIVATE ${PROJECT_SOURCE_DIR}/cli/windows/tenon.def)
    # With exports it gets an import library, which would otherwise take the name of tenon.dll's.
    set_target_properties(tenon PROPERTIES ARCHIVE_OUTPUT_NAME tenon-command)
    set_source_files_properties(cli/windows/tenon.rc PROPERTIES
        OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/cli/windows/tenon.manifest)
endif()
# For the lines in a trace under `tenon run -g`. The runtime imports it weakly.
if(TENON_HAS_BACKTRACE)
    target_link_libraries(tenon PRIVATE -Wl,-u,backtrace_create_state,-u,backtrace_pcinfo backtrace)
endif()
# The loader then has a twentieth as much to read before the command starts.
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--fatal-warnings,-z,pack-relative-relocs TENON_PACKS_RELOCATIONS)
if(TENON_PACKS_RELOCATIONS AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
    target_link_options(tenon PRIVATE LINKER:-z,pack-relative-relocs)
endif()
add_executable(Tenon::compiler ALIAS tenon)
set_target_properties(tenon PROPERTIES EXPORT_NAME compiler)
if(TENON_LTO_OPTIONS)
    set_target_properties(tenon PROPERTIES TENON_LINK_WITH_LTO ON)
    target_link_options(tenon PRIVATE -flto=auto)
endif()
