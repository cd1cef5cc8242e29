# The direct back ends' Mach-O files, linked, read and run by a stand-in loader: see docs/macos.md.
if(NOT TENON_COMPILER OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()

tenon_test(quad quad.c)
target_link_libraries(test_quad PRIVATE tenon_lang)

if(NOT TENON_LLVM) # without which tests/cross builds no tools
    return()
endif()

# The tests compile these for each processor. This gives the linter their flags.
file(GLOB compiled_by_tests CONFIGURE_DEPENDS loader/*.c hosts/*.c)
add_library(macos_loader OBJECT EXCLUDE_FROM_ALL ${compiled_by_tests})
target_link_libraries(macos_loader PRIVATE tenon_internal)
tenon_program(macos_subject subject/subject.c)

foreach(triple aarch64-apple-macos x86_64-apple-macos)
    tenon_command_test(macos_${triple} ${TENON_PYTHON} test_macho.py ${triple}
                       ${PROJECT_BINARY_DIR}/tests)
    set_tests_properties(macos_${triple} PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
endforeach()
