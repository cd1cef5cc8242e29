# Each NAME.c here is a program on the public API alone, and a test: it must succeed and print
# NAME.out. An example of several files has a folder with a CMakeLists.txt of its own.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE tenon_internal)
    tenon_command_test(example_${name} ${PROJECT_SOURCE_DIR}/tests/expect-output ${name}.out
                       $<TARGET_FILE:example_${name}>)
endforeach()
tenon_add_subfolders()
