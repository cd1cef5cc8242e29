# tenon_list_llvm_families(FILE): writes the CPUs and features that each of LLVM's code generators
# knows, as rows of C. The C API cannot be asked for them, and LLVM prints a warning when it is
# given another name.
function(tenon_list_llvm_families file)
    find_program(llc llc PATHS ${TENON_LLVM_TOOLS} NO_DEFAULT_PATH NO_CACHE REQUIRED)
    set(families X86 AArch64 ARM RISCV SystemZ WebAssembly)
    set(triples x86_64 aarch64 arm riscv64 s390x wasm32)
    set(rows "")
    foreach(family triple IN ZIP_LISTS families triples)
        execute_process(COMMAND ${llc} -mtriple=${triple} -mcpu=help INPUT_FILE /dev/null
                        OUTPUT_QUIET ERROR_VARIABLE help)
        if(NOT help MATCHES "Available CPUs(.*)Available features(.*)")
            continue()
        endif()
        set(cpus "${CMAKE_MATCH_1}")
        set(features "${CMAKE_MATCH_2}")
        foreach(kind IN ITEMS cpus features)
            string(REGEX MATCHALL "\n  [^ \n]+" names "${${kind}}")
            string(REGEX REPLACE "[\n; ]+" " " ${kind} "${names} ")
        endforeach()
        string(APPEND rows "{\"${family}\",\n \"${cpus}\",\n \"${features}\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${file} CONTENT "${rows}" @ONLY)
endfunction()
