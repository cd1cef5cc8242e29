# What only the direct back end for AArch64 has. tests/cross runs its code beside the other targets'.
if(NOT a64 IN_LIST TENON_MACHINES OR NOT TENON_LLVM)
    return()
endif()
tenon_program(a64_encodings encodings.c)
tenon_command_test(a64_encodings ${TENON_PYTHON} encodings.py $<TARGET_FILE:a64_encodings>)
