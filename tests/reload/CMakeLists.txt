if(TENON_COMPILER)
    tenon_test(reload script.c steps.c values.c pointers.c host.c jit.c model.c property.c)
    target_link_options(test_reload PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
endif()
