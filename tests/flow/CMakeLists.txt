tenon_test(flow_tail tail.c)
tenon_test(flow_labels labels.c)
tenon_test(flow_places places.c)
