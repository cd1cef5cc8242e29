if(NOT TENON_LLVM)
    return()
endif()

foreach(topic IN ITEMS constants instructions signatures symbols selector refusals units handler)
    tenon_test(llvm_${topic} ${topic}.c fixture.c)
    target_compile_definitions(test_llvm_${topic} PRIVATE
        FILECHECK="${TENON_FILECHECK}" TOOLS="${TENON_LLVM_TOOLS}")
endforeach()
target_compile_definitions(test_llvm_refusals PRIVATE LLVM_MAJOR=${TENON_LLVM_MAJOR})
target_compile_definitions(test_llvm_handler PRIVATE
    LLVM_LIBRARY="${TENON_LLVM_LIBRARY}" TENON_LIBRARY="$<TARGET_FILE:tenon_shared>")
add_dependencies(test_llvm_handler tenon_shared)
