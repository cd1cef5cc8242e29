# What only the direct back end has: its pages, its limits and its object files.
tenon_test(x64_pages pages.c support.c)
tenon_test(x64_extremes extremes.c support.c)
target_compile_options(test_x64_extremes PRIVATE -Wno-psabi)
tenon_test(x64_allocation allocation.c $<TARGET_OBJECTS:random_generator>)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64) # its C has x86's assembly
    tenon_program(x64_subject subject.c)
    tenon_command_test(x64_objects ${TENON_PYTHON} objects.py $<TARGET_FILE:x64_subject>)
endif()
