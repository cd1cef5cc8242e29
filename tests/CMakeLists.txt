# Each folder here is an area of tests, with a CMakeLists.txt of its own.
find_library(TENON_CMOCKA cmocka REQUIRED)
find_program(TENON_PYTHON python3 REQUIRED)
find_program(TENON_FILECHECK NAMES FileCheck FileCheck-22 FileCheck-19 HINTS ${TENON_LLVM_TOOLS})
tenon_add_subfolders()
