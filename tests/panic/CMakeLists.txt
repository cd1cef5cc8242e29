tenon_test(panic_messages messages.c)

if(NOT TENON_COMPILER)
    return()
endif()

# A sanitized runtime needs hosts that are sanitized too.
string(REPLACE , $<COMMA> sanitizers "${TENON_SANITIZE}")
set(host_flags $<$<BOOL:${sanitizers}>:-fsanitize=${sanitizers}>)
tenon_command_test(panic_hosts ${TENON_PYTHON} hosts_test.py $<TARGET_FILE:tenon_runtime>
                   $<TARGET_FILE:tenon_shared> "${host_flags}")
tenon_command_test(panic_traces ${TENON_PYTHON} traces_test.py $<BOOL:${TENON_HAS_BACKTRACE}>)

if(TENON_LLVM)
    foreach(triple aarch64-linux-gnu riscv64-linux-gnu i686-linux-gnu arm-linux-gnueabihf
                   s390x-linux-gnu wasm32-wasi x86_64-windows-gnu)
        tenon_command_test(panic_${triple} ${TENON_PYTHON} targets_test.py ${triple})
        set_tests_properties(panic_${triple} PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
    endforeach()
endif()
