if(NOT TENON_COMPILER)
    return()
endif()

add_executable(matrix_host host.c)
target_link_libraries(matrix_host PRIVATE ${CMAKE_DL_LIBS})
add_executable(matrix_tests tests.c way.c)
target_link_libraries(matrix_tests PRIVATE tenon_lang)

# The examples in C, with the way in place of the options that they choose.
add_library(matrix_way OBJECT way.c)
target_link_libraries(matrix_way PRIVATE tenon_internal)
foreach(source IN ITEMS first.c tutorial/peg.c)
    cmake_path(GET source STEM name)
    tenon_program(matrix_${name} ${PROJECT_SOURCE_DIR}/examples/${source}
                  $<TARGET_OBJECTS:matrix_way>)
    target_compile_definitions(matrix_${name} PRIVATE tn_jit_new=way_jit_new tn_emit=way_emit)
endforeach()

tenon_command_test(matrix_sample ${TENON_PYTHON} run.py ${PROJECT_BINARY_DIR} --sample)
add_custom_target(matrix
    COMMAND ${CMAKE_COMMAND} -E env TENON_LLVM=$<BOOL:${TENON_LLVM}>
            ${TENON_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${PROJECT_BINARY_DIR}
    USES_TERMINAL)
add_dependencies(matrix tenon example_host matrix_host matrix_tests matrix_first matrix_peg)
