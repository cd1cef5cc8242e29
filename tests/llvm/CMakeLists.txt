if(NOT TENON_LLVM)
    return()
endif()

foreach(topic IN ITEMS constants instructions signatures symbols selector refusals loading units)
    tenon_test(llvm_${topic} ${topic}.c fixture.c)
    target_compile_definitions(test_llvm_${topic} PRIVATE
        FILECHECK="${TENON_FILECHECK}" TOOLS="${TENON_LLVM_TOOLS}")
endforeach()
