if(NOT TENON_LLVM)
    return()
endif()

tenon_program(debug_subject subject.c)
tenon_command_test(debug ${TENON_PYTHON} debug.py $<TARGET_FILE:debug_subject>
                   ${TENON_LLVM_TOOLS}/llvm-dwarfdump)
