tenon_test(opt_meaning meaning.c)
tenon_test(opt_threads threads.c $<TARGET_OBJECTS:random_generator>)
set_tests_properties(opt_threads PROPERTIES LABELS threads)
add_dependencies(threaded_tests test_opt_threads)

if(TENON_COMPILER)
    tenon_command_test(opt_passes ${TENON_PYTHON} -m unittest test_passes)
    set_property(TEST opt_passes APPEND PROPERTY ENVIRONMENT
                 PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/lang)
    if(TENON_LLVM)
        tenon_command_test(opt_random_code ${TENON_PYTHON} random_code.py --tenon $<TARGET_FILE:tenon>
                           --target ${TENON_HOST} --kinds loops,patterns --count 2)
    endif()
endif()

# AArch64's code, under QEMU.
if(TENON_COMPILER AND TENON_LLVM AND a64 IN_LIST TENON_MACHINES)
    tenon_command_test(cross_opt_random_code ${TENON_PYTHON} random_code.py
                       --tenon $<TARGET_FILE:tenon> --target aarch64-linux-gnu --count 4)
    tenon_command_test(cross_opt_language ${TENON_PYTHON} ../cross/language.py aarch64-linux-gnu
                       $<TARGET_FILE:build_tests> ../lang/all.zig direct-O1)
    tenon_command_test(cross_opt_aarch64 ${TENON_PYTHON} aarch64.py)
    set_tests_properties(cross_opt_random_code cross_opt_language cross_opt_aarch64
                         PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
endif()
