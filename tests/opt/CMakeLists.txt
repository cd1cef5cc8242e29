tenon_test(opt_meaning meaning.c)
tenon_test(opt_threads threads.c $<TARGET_OBJECTS:random_generator>)
set_tests_properties(opt_threads PROPERTIES LABELS threads)
add_dependencies(threaded_tests test_opt_threads)

if(TENON_COMPILER)
    tenon_command_test(opt_passes ${TENON_PYTHON} -m unittest test_passes)
    set_property(TEST opt_passes APPEND PROPERTY ENVIRONMENT
                 PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/lang)
    if(TENON_LLVM)
        tenon_command_test(opt_random_loops ${TENON_PYTHON} random_loops.py
                           $<TARGET_FILE:tenon> 1 3)
    endif()
endif()
