tenon_command_test(api ${TENON_PYTHON} test_frozen.py)
