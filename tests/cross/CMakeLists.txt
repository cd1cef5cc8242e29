tenon_program(tenon_side abigen/tenon_side.c abigen/tenon_functions.c)
tenon_program(build_extras extras/main.c extras/numbers.c extras/memory.c extras/control.c)
