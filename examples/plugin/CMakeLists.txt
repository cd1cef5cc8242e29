add_executable(example_host host.c)
target_link_libraries(example_host PRIVATE tenon_runtime)
if(TENON_COMPILER)
    tenon_command_test(example_host ${PROJECT_SOURCE_DIR}/tests/expect-output host.out
                       ./run $<TARGET_FILE:example_host>)
endif()
