# Finds LLVM's C headers and its shared library. Nothing links the library: the back end loads it
# at first use. Sets TENON_LLVM_MAJOR, TENON_LLVM_INCLUDE, TENON_LLVM_TOOLS, TENON_LLVM_LIBRARY
# and TENON_LLVM_SONAME.
set(versions 22 21 20 19)
if(TENON_LLVM_VERSION)
    set(versions ${TENON_LLVM_VERSION})
endif()

function(tenon_ask_llvm_config variable)
    execute_process(COMMAND ${llvm_config} ${ARGN} OUTPUT_VARIABLE answer
                    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

list(TRANSFORM versions PREPEND llvm-config- OUTPUT_VARIABLE names)
foreach(name IN LISTS names ITEMS llvm-config)
    unset(llvm_config)
    find_program(llvm_config ${name} NO_CACHE)
    if(NOT llvm_config)
        continue()
    endif()
    tenon_ask_llvm_config(version --version)
    tenon_ask_llvm_config(TENON_LLVM_INCLUDE --includedir)
    string(REGEX MATCH "^[0-9]+" major "${version}")
    if(major IN_LIST versions AND EXISTS "${TENON_LLVM_INCLUDE}/llvm-c/Core.h")
        set(TENON_LLVM_MAJOR ${major})
        break()
    endif()
endforeach()

if(NOT TENON_LLVM_MAJOR)
    list(JOIN versions ", " wanted)
    message(FATAL_ERROR "LLVM's headers were not found (versions tried: ${wanted}). Install "
                        "llvm-19-dev or llvm-22-dev, or configure with -DTENON_LLVM=OFF.")
endif()

tenon_ask_llvm_config(TENON_LLVM_TOOLS --bindir)
tenon_ask_llvm_config(library --link-shared --libfiles core)
file(REAL_PATH "${library}" TENON_LLVM_LIBRARY)
cmake_path(GET TENON_LLVM_LIBRARY FILENAME TENON_LLVM_SONAME)
message(STATUS "Tenon loads LLVM ${TENON_LLVM_MAJOR} from ${TENON_LLVM_LIBRARY}")
