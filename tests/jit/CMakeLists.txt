foreach(topic IN ITEMS names lifetimes linking versions process)
    tenon_test(jit_${topic} ${topic}.c ../output/support.c)
endforeach()
