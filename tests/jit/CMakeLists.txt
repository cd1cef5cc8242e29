foreach(topic IN ITEMS names lifetimes linking versions process threads contexts)
    tenon_test(jit_${topic} ${topic}.c ../output/support.c)
endforeach()

set_tests_properties(jit_threads PROPERTIES LABELS threads)
add_custom_target(threaded_tests DEPENDS test_jit_threads)
