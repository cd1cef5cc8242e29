tenon_test(generics_api api.c)
tenon_test(generics_refusals refusals.c)
tenon_test(generics_unloading unloading.c)
tenon_program(build_random_generics random.c random_types.c)

if(TENON_COMPILER)
    tenon_command_test(generics_programs ${TENON_PYTHON} -m unittest test_programs)
    set_property(TEST generics_programs APPEND PROPERTY ENVIRONMENT
                 PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/lang FILECHECK=${TENON_FILECHECK}
                 RANDOM_GENERICS=$<TARGET_FILE:build_random_generics>)
endif()
