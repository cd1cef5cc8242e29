tenon_test(base base.c)
tenon_test(types types.c)
tenon_test(staging staging.c)
tenon_test(constants constants.c)
