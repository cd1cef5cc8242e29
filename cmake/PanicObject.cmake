# The runtime's panic code as an object inside libtenon, for links to hand on as it is. It goes into
# users' programs, so it gets none of this build's flags.
file(GLOB panic_sources CONFIGURE_DEPENDS runtime/panic/* runtime/panic.h runtime/guard.h
                                          runtime/section_macos.h include/tenon/runtime.h)
set(panic_object ${PROJECT_BINARY_DIR}/tenon_panic.o)
set(panic_array ${PROJECT_BINARY_DIR}/embedded_panic.c)
set(panic_flags -Os -fPIC)
# Those helpers are only in an archive, which a shared library could not then be made without.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    list(APPEND panic_flags -mno-outline-atomics)
endif()
add_custom_command(
    OUTPUT ${panic_array}
    BYPRODUCTS ${panic_object}
    COMMAND ${TENON_CC} ${panic_flags} -I. -Iinclude -c runtime/panic/copy.c -o ${panic_object}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${panic_array} -DSYMBOL=embedded_panic
            -DBASE=${PROJECT_BINARY_DIR} -DFILES=${panic_object}
            -P ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
    DEPENDS ${panic_sources}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
target_sources(tenon_link PRIVATE ${panic_array})

# gcc's libbacktrace gives a trace its lines. Not every system's gcc comes with it.
include(CheckLibraryExists)
check_library_exists(backtrace backtrace_pcinfo "" TENON_HAS_BACKTRACE)
target_compile_definitions(tenon_link PRIVATE TENON_BACKTRACE=$<BOOL:${TENON_HAS_BACKTRACE}>)
