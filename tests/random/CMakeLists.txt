# `random_programs FIRST COUNT` tries that many seeds; docs/direct-backend.md has more.
if(TENON_LLVM)
    tenon_program(random_programs compare.c memory.c operations.c program.c values.c)
    tenon_command_test(random_programs $<TARGET_FILE:random_programs> 1 250)
endif()
