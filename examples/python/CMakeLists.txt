# Python cannot load a library that was built with a sanitizer.
if(NOT TENON_SANITIZE)
    tenon_command_test(example_python ${PROJECT_SOURCE_DIR}/tests/expect-output filter.out
                       ${TENON_PYTHON} filter.py $<TARGET_FILE:tenon_shared>)
endif()
