# What only the direct back end for AArch64 has. tests/cross runs its code beside the other targets'.
if(NOT a64 IN_LIST TENON_MACHINES OR NOT TENON_LLVM)
    return()
endif()
tenon_program(a64_encodings encodings.c)
tenon_command_test(a64_encodings ${TENON_PYTHON} encodings.py $<TARGET_FILE:a64_encodings>)

if(TENON_COMPILER)
    tenon_command_test(cross_a64 ${TENON_PYTHON} programs.py $<TARGET_FILE:random_programs>)
    set_tests_properties(cross_a64 PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
endif()
