# run.py compiles these hosts itself, against each build that it measures. These targets hold
# them to the project's warnings and linters.
tenon_program(bench_jit_latency jit_latency.c)
tenon_program(bench_jit_server jit_server.c)
tenon_program(bench_reloading reloading.c)
add_library(bench_count_instructions OBJECT count_instructions.c)
add_custom_target(benchmarks DEPENDS bench_jit_latency bench_jit_server bench_reloading
                                     bench_count_instructions tenon_static tenon_runtime)
