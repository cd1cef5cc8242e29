tenon_test(exceptions_api api.c)
