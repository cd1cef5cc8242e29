foreach(topic IN ITEMS names lifetimes linking versions process threads contexts tiers stress)
    tenon_test(jit_${topic} ${topic}.c ../output/support.c)
endforeach()

set_tests_properties(jit_threads jit_stress PROPERTIES LABELS threads)
add_custom_target(threaded_tests DEPENDS test_jit_threads test_jit_stress)
