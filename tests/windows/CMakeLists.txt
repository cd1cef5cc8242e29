# Windows as a target of the direct back end. What is in guest/ runs under Wine.
tenon_test(windows_coff coff.c $<TARGET_OBJECTS:random_generator>)

tenon_program(windows_random random.c $<TARGET_OBJECTS:random_generator>)
tenon_command_test(cross_windows_objects env PYTHONPATH=../cross ${TENON_PYTHON} objects.py
                   $<TARGET_FILE:linkage_subject>)
tenon_command_test(cross_windows_random env PYTHONPATH=../cross ${TENON_PYTHON} random_programs.py
                   $<TARGET_FILE:windows_random> 1 12)
set_tests_properties(cross_windows_objects cross_windows_random
                     PROPERTIES LABELS cross SKIP_RETURN_CODE 77)

if(TENON_COMPILER)
    tenon_command_test(cross_windows_language ${TENON_PYTHON} ../cross/language.py x86_64-windows-gnu
                       $<TARGET_FILE:build_tests> ../lang/all.zig O1)
    set_tests_properties(cross_windows_language PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
endif()
