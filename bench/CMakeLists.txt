# run.py compiles jit_latency.c itself, against each build that it measures. This target holds it to
# the project's warnings and linters.
tenon_program(bench_jit_latency jit_latency.c)
add_custom_target(benchmarks DEPENDS bench_jit_latency tenon_static)
