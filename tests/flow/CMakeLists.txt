tenon_test(flow_tail tail.c)
