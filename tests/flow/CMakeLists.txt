tenon_test(flow_tail tail.c)
tenon_test(flow_trampoline trampoline.c)
tenon_test(flow_labels labels.c)
tenon_test(flow_places places.c)
tenon_test(flow_frames frames.c)
tenon_test(flow_promises promises.c)

if(TENON_LLVM)
    tenon_test(flow_optimiser optimiser.c ../llvm/fixture.c)
    target_compile_definitions(test_flow_optimiser PRIVATE
        FILECHECK="${TENON_FILECHECK}" TOOLS="${TENON_LLVM_TOOLS}")
endif()
