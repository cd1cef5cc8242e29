add_library(roots_cases OBJECT program.c cases.c)
target_link_libraries(roots_cases PRIVATE tenon_internal)
tenon_test(roots jit.c random.c collector.c $<TARGET_OBJECTS:roots_cases>)

tenon_program(build_roots build.c $<TARGET_OBJECTS:roots_cases>)
target_compile_definitions(build_roots PRIVATE SOURCE="${PROJECT_SOURCE_DIR}")
tenon_program(roots_host host.c collector.c)
set_target_properties(roots_host PROPERTIES ENABLE_EXPORTS ON C_VISIBILITY_PRESET default)
tenon_command_test(roots_in_files ./in-files $<TARGET_FILE:build_roots> $<TARGET_FILE:roots_host>)

if(TENON_LLVM)
    foreach(target IN ITEMS aarch64-linux-gnu riscv64-linux-gnu i686-linux-gnu s390x-linux-gnu
                            x86_64-windows-gnu)
        tenon_command_test(cross_roots_${target} ${TENON_PYTHON} ../cross/programs.py ${target}
                           $<TARGET_FILE:build_roots>)
        set_tests_properties(cross_roots_${target} PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
    endforeach()
    tenon_command_test(cross_roots_apart_on_windows env PYTHONPATH=../cross ${TENON_PYTHON}
                       apart_on_windows.py $<TARGET_FILE:build_roots>)
    set_tests_properties(cross_roots_apart_on_windows PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
endif()
