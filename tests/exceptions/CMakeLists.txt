tenon_test(exceptions_api api.c)
tenon_program(exception_subjects build.c subjects.c)

set(script ${TENON_PYTHON} unwinding_test.py $<TARGET_FILE:exception_subjects>)
tenon_command_test(exceptions_unwinding ${script} ${TENON_HOST})
set_tests_properties(exceptions_unwinding PROPERTIES SKIP_RETURN_CODE 77)

if(TENON_LLVM)
    foreach(triple aarch64-linux-gnu riscv64-linux-gnu i686-linux-gnu arm-linux-gnueabihf
                   s390x-linux-gnu x86_64-windows-gnu)
        tenon_command_test(exceptions_${triple} ${script} ${triple})
        set_tests_properties(exceptions_${triple} PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
    endforeach()
endif()
