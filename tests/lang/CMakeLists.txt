if(NOT TENON_COMPILER)
    return()
endif()

foreach(suite IN ITEMS programs behaviour cycles diagnostics recovery reading source limits symbols)
    tenon_command_test(lang_${suite} ${TENON_PYTHON} -m unittest test_${suite})
endforeach()

# For tests/cross, which runs all.zig on every target.
add_executable(build_tests build_tests.c)
target_link_libraries(build_tests PRIVATE tenon_lang)
