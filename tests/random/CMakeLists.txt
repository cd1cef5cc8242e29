add_library(random_generator OBJECT memory.c operations.c program.c statements.c values.c
            twin_flow.c twin_places.c twin_text.c twin_values.c)
target_include_directories(random_generator PRIVATE ${PROJECT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)

# `random_programs FIRST COUNT` tries that many seeds; docs/direct-backend.md has more.
tenon_program(random_programs compare.c abroad.c reference.c $<TARGET_OBJECTS:random_generator>)
# The programs' C twins are loaded into it, and call reference.c.
set_target_properties(random_programs PROPERTIES ENABLE_EXPORTS ON)
target_compile_definitions(random_programs PRIVATE TENON_LLVM=$<BOOL:${TENON_LLVM}>
                           REFERENCE_HEADER="${CMAKE_CURRENT_SOURCE_DIR}/reference.h"
                           GUEST_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/guest.c")
tenon_command_test(random_programs $<TARGET_FILE:random_programs> 1 80)
