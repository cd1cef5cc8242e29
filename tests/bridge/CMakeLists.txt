tenon_test(derive derive.c)
tenon_test(runtime runtime.c)
tenon_test(bridge_deep deep.c)
tenon_program(test_floats floats.c)
target_link_libraries(test_floats PRIVATE ${TENON_CMOCKA})
tenon_command_test(bridge_floats ./with-comma-locale $<TARGET_FILE:test_floats>)

tenon_program(bridge_generate generate.c samples.c check.c)
set(generate $<TARGET_FILE:bridge_generate>)
tenon_command_test(bridge_samples ${generate} ${TENON_HOST} 1 400 jit)
tenon_command_test(bridge_misuse ${TENON_PYTHON} misuse_test.py)

tenon_program(bridge_bilingual bilingual.c)
string(REPLACE , $<COMMA> sanitizers "${TENON_SANITIZE}")
tenon_command_test(bridge_cxx ${TENON_PYTHON} bilingual_test.py $<TARGET_FILE:bridge_bilingual>
                   ${CMAKE_C_COMPILER} $<TARGET_FILE:tenon_internal> -fno-lto -pthread -ldl -lm
                   $<IF:$<BOOL:${sanitizers}>,-fsanitize=${sanitizers},-g>)

if(TENON_COMPILER)
    tenon_command_test(bridge_commands ${TENON_PYTHON} commands_test.py ${generate})
    tenon_program(bridge_opener opener.c)
    tenon_command_test(bridge_loading ${TENON_PYTHON} loading_test.py $<TARGET_FILE:bridge_opener>)
    tenon_command_test(bridge_language $<TARGET_FILE:tenon> test descriptor.tn)
    tenon_command_test(bridge_explained $<TARGET_FILE:tenon> test explained.tn)
endif()

if(TENON_COMPILER AND TENON_LLVM)
    foreach(triple x86_64-linux-gnu aarch64-linux-gnu riscv64-linux-gnu i686-linux-gnu
                   arm-linux-gnueabihf s390x-linux-gnu wasm32-wasi x86_64-windows-gnu)
        tenon_command_test(bridge_${triple} ${TENON_PYTHON} targets_test.py ${generate} ${triple})
        set_tests_properties(bridge_${triple} PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
    endforeach()
    tenon_command_test(bridge_wasm_host ${TENON_PYTHON} wasm_host_test.py)
    set_tests_properties(bridge_wasm_host PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
endif()

# A library from the first release, which a host must always be able to load and call.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    tenon_command_test(bridge_version_1 ${PROJECT_SOURCE_DIR}/tests/expect-output version-1/host.out
                       $<TARGET_FILE:example_host> version-1/physics.so)
endif()
