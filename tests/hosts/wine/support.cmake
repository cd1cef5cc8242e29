# What the tests need when they are built for Windows, to run under Wine. It is included before any
# of them is added.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(TENON_GMP_SOURCE "" CACHE PATH "GMP's sources, for a system that has no build of it")

add_executable(wine_cc ${here}/cc.c)
target_link_libraries(wine_cc PRIVATE tenon_internal)
target_link_options(wine_cc PRIVATE -municode)
set_target_properties(wine_cc PROPERTIES
    OUTPUT_NAME cc RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/wine/compiler)
add_custom_target(wine_support DEPENDS wine_cc)

function(wine_llvm folder name)
    add_library(wine_${folder} MODULE ${here}/llvm.c ${here}/llvm_reader.c)
    target_link_options(wine_${folder} PRIVATE LINKER:--allow-multiple-definition)
    target_include_directories(wine_${folder} SYSTEM PRIVATE ${TENON_LLVM_INCLUDE})
    target_include_directories(wine_${folder} PRIVATE ${TENON_INCLUDE_FOLDERS})
    target_compile_definitions(wine_${folder} PRIVATE TENON_LLVM_MAJOR=${TENON_LLVM_MAJOR} ${ARGN})
    set_target_properties(wine_${folder} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/wine/${folder})
    add_dependencies(wine_support wine_${folder})
endfunction()

if(TENON_LLVM)
    wine_llvm(llvm libLLVM-${TENON_LLVM_MAJOR})
    wine_llvm(llvm_c LLVM-C ONLY_C)
    add_dependencies(wine_support tenon_reader)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/wine/llvm_library CONTENT ${TENON_LLVM_OF_BUILDER})
endif()

add_library(wine_posix STATIC ${here}/posix.c)
target_compile_options(wine_posix PRIVATE -mno-stack-arg-probe) # Wine needs none
target_link_libraries(wine_posix PRIVATE tenon_internal ${TENON_CMOCKA} pthread)
foreach(header dlfcn.h execinfo.h ucontext.h sys/file.h sys/mman.h sys/resource.h sys/syscall.h
               sys/wait.h)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/wine/include/${header} CONTENT "")
endforeach()
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/wine/include ${here} ${TENON_GMP_SOURCE}/mini-gmp)
list(PREPEND TENON_CMOCKA wine_posix)
target_compile_options(wine_posix INTERFACE -mcmodel=medium "SHELL:-include ${here}/posix.h")
# The tests of arithmetic link this name, and gmp.h has all of it.
add_library(gmp INTERFACE)
