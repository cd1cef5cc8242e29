if(NOT TENON_LLVM)
    return()
endif()

find_program(TENON_DEBUG_LLD NAMES ld.lld-22 ld.lld-19 ld.lld)
tenon_program(debug_subject subject.c)
tenon_command_test(debug ${TENON_PYTHON} debug.py $<TARGET_FILE:debug_subject>
                   ${TENON_LLVM_TOOLS}/llvm-dwarfdump ${TENON_DEBUG_LLD})
