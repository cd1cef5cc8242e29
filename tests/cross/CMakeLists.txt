tenon_program(tenon_side abigen/tenon_side.c abigen/tenon_functions.c)
