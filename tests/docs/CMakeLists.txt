tenon_command_test(docs ${TENON_PYTHON} test_docs.py)
