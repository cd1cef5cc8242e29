# The functions that Tenon's CMakeLists files are written with.
set(TENON_INCLUDE_FOLDERS
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})

# The triple that the tests take for this machine's.
set(TENON_HOST ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)

# tenon_objects(TARGET PATTERN...): the product's C files that match, as an object library.
function(tenon_objects target)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    if(NOT sources)
        set(sources ${PROJECT_BINARY_DIR}/empty.c)
        file(CONFIGURE OUTPUT ${sources} CONTENT "typedef int empty;\n")
    endif()
    add_library(${target} OBJECT ${sources})
    target_include_directories(${target} PRIVATE ${TENON_INCLUDE_FOLDERS})
    target_compile_options(${target} PRIVATE
        -fvisibility=hidden ${TENON_SYSTEM_OPTIONS} ${TENON_LTO_OPTIONS})
endfunction()

# tenon_optimize(OPTION TARGET...): in a release, those targets get another level than the rest.
function(tenon_optimize option)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${option}>)
    endforeach()
endfunction()

# tenon_embed(TARGET SYMBOL BASE PATTERN... [EXCLUDE FOLDER]): gives TARGET the files under BASE that
# match, as the array `const EmbeddedFile SYMBOL[]`.
function(tenon_embed target symbol base)
    cmake_parse_arguments(given "" EXCLUDE "" ${ARGN})
    list(TRANSFORM given_UNPARSED_ARGUMENTS PREPEND ${base}/ OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    if(given_EXCLUDE)
        list(FILTER files EXCLUDE REGEX "/${given_EXCLUDE}[^/]*$")
    endif()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DSYMBOL=${symbol} -DBASE=${base}
                "-DFILES=${files}" -P ${script}
        DEPENDS ${files} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

# tenon_program(TARGET SOURCE...): a program that may use the library's inner headers.
function(tenon_program target)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE tenon_internal m)
endfunction()

# tenon_test(NAME SOURCE...): the cmocka program test_NAME, run as the test NAME in the folder of
# its sources.
function(tenon_test name)
    tenon_program(test_${name} ${ARGN})
    target_link_libraries(test_${name} PRIVATE ${TENON_CMOCKA})
    target_compile_definitions(test_${name} PRIVATE TENON_LLVM=$<BOOL:${TENON_LLVM}>)
    tenon_command_test(${name} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test_${name}>)
endfunction()

# tenon_command_test(NAME COMMAND...): a test that runs in the current source folder, and finds the
# compiler in the environment variable TENON, and the machine's triple in TENON_HOST.
function(tenon_command_test name)
    if(NOT TENON_TESTS)
        return()
    endif()
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    list(JOIN TENON_MACHINES , machines)
    set(environment TENON_MACHINES=${machines} TENON=${PROJECT_BINARY_DIR}/tenon
                    TENON_LLVM=$<BOOL:${TENON_LLVM}> TENON_HOST=${TENON_HOST} PYTHONDONTWRITEBYTECODE=1)
    if(TENON_SANITIZE)
        # LeakSanitizer may misjudge where a loaded LLVM's thread-locals lie, and crash there.
        list(APPEND environment ASAN_OPTIONS=intercept_tls_get_addr=0)
    endif()
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
macro(tenon_add_subfolders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endmacro()
