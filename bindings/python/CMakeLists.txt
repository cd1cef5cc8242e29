# The extension, which only the target tenon_python builds. wheel_backend.py packs it.
file(GLOB usual LIST_DIRECTORIES true /usr/include/python3.1[1-9] /usr/local/include/python3.1[1-9])
find_path(TENON_PYTHON_INCLUDE Python.h PATHS ${usual} NO_DEFAULT_PATH
          DOC "The headers of Python 3.11 or later")
if(NOT TENON_PYTHON_INCLUDE)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_library(tenon_python MODULE EXCLUDE_FROM_ALL ${sources})
target_include_directories(tenon_python SYSTEM PRIVATE ${TENON_PYTHON_INCLUDE})
# The tables' slots are read and written as whatever type a member has.
target_compile_options(tenon_python PRIVATE -fvisibility=hidden -fno-strict-aliasing)
target_link_libraries(tenon_python PRIVATE tenon_shared)
# An RPATH, unlike a RUNPATH, is not overridden by another libtenon in LD_LIBRARY_PATH.
target_link_options(tenon_python PRIVATE -Wl,--disable-new-dtags $<$<CONFIG:Release>:-s>)
set_target_properties(tenon_python PROPERTIES
    PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
