tenon_test(linkage_jit jit.c ../output/support.c)
tenon_program(linkage_subject subject.c copies.c ../windows/frames.c)
tenon_command_test(linkage_objects ${TENON_PYTHON} objects.py $<TARGET_FILE:linkage_subject>)
