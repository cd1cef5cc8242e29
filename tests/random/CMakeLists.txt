add_library(random_generator OBJECT memory.c operations.c program.c values.c)
target_include_directories(random_generator PRIVATE ${PROJECT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/include)

# `random_programs FIRST COUNT` tries that many seeds; docs/direct-backend.md has more.
if(TENON_LLVM)
    tenon_program(random_programs compare.c $<TARGET_OBJECTS:random_generator>)
    tenon_command_test(random_programs $<TARGET_FILE:random_programs> 1 250)
endif()
