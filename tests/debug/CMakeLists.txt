# The same gdb sessions under each back end that is built.
find_program(TENON_DEBUG_LLD NAMES ld.lld-22 ld.lld-19 ld.lld)
find_program(TENON_DWARFDUMP NAMES llvm-dwarfdump llvm-dwarfdump-22 llvm-dwarfdump-19
             HINTS ${TENON_LLVM_TOOLS})
tenon_program(debug_subject subject.c)
set(command ${TENON_PYTHON} debug.py $<TARGET_FILE:debug_subject> ${TENON_DWARFDUMP}
            ${TENON_DEBUG_LLD})
tenon_command_test(debug_direct ${command} Direct)
tenon_command_test(debug_optimised ${TENON_PYTHON} optimised.py 2 2)
if(TENON_LLVM)
    tenon_command_test(debug_llvm ${command} Llvm)
endif()
