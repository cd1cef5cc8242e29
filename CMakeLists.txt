# Tenon's build. Sources are found by folder, so a new file needs no change here.
cmake_minimum_required(VERSION 3.21)
project(Tenon VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Typed code generation for language front ends")

option(TENON_LLVM "Build the LLVM back end" ON)
set(TENON_LLVM_VERSION "" CACHE STRING "LLVM's major version; by default the newest that is found")
set(TENON_MACHINES "x64;a64" CACHE STRING "The direct back ends to build; the host's is for its JIT")
option(TENON_COMPILER "Build the tenon command" ON)
option(TENON_TESTS "Build the tests and benchmarks" OFF)
option(TENON_VERIFY "Verify the IR of every function as it is sealed" OFF)
option(TENON_WERROR "Treat warnings as errors" OFF)
option(TENON_LTO "Optimise the tenon command across files" OFF)
set(TENON_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

include(cmake/Toolchain.cmake)
include(cmake/Functions.cmake)
if(TENON_LLVM)
    include(cmake/FindLLVMLibrary.cmake)
endif()
include(cmake/Libraries.cmake)
if(TENON_COMPILER)
    include(cmake/Compiler.cmake)
endif()

include(cmake/Install.cmake)

if(TENON_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
if(PROJECT_IS_TOP_LEVEL AND TENON_COMPILER)
    add_subdirectory(examples)
endif()
if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING
   AND EXISTS ${PROJECT_SOURCE_DIR}/bindings/python) # the Rust crate carries only the library
    add_subdirectory(bindings/python)
endif()
