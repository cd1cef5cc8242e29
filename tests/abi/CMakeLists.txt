tenon_test(targets targets.c)
tenon_test(routes routes.c)
tenon_test(call_refusals refusals.c)
