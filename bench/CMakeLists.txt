# Each NAME.c here is the program bench_NAME. The target `benchmarks` builds them all.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    tenon_program(bench_${name} ${source})
    add_dependencies(benchmarks bench_${name})
endforeach()
tenon_add_subfolders()
