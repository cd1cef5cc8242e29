add_executable(example_wedge wedge.c)
target_link_libraries(example_wedge PRIVATE tenon_internal)

# Named for its options.
function(wedge_test)
    string(JOIN "" suffix ${ARGN})
    tenon_command_test(example_wedge${suffix} ${PROJECT_SOURCE_DIR}/tests/expect-output tour.out
                       sh -c "exec \"$0\" \"$@\" < tour.wedge" $<TARGET_FILE:example_wedge> ${ARGN})
endfunction()

wedge_test()
wedge_test(--stress)
if(TENON_LLVM)
    foreach(level IN ITEMS -O0 -O2)
        wedge_test(--stress ${level})
    endforeach()
endif()
