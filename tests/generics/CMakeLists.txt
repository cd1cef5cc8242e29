tenon_program(build_random_generics random.c random_types.c)
