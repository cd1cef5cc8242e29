# Building Tenon needs no C++ compiler, so this one comes only with the tests.
if(TENON_TESTS)
    enable_language(CXX)
    add_executable(example_query engine.cpp helpers.c)
    target_compile_features(example_query PRIVATE cxx_std_17)
    target_compile_options(example_query PRIVATE -fexceptions)
    target_link_libraries(example_query PRIVATE tenon_internal)
    tenon_command_test(example_query ${PROJECT_SOURCE_DIR}/tests/expect-output engine.out
                       $<TARGET_FILE:example_query>)
endif()
