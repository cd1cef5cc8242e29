# These compare with clang on every target, and run programs under emulators: see docs/targets.md.
if(NOT TENON_LLVM)
    return()
endif()

set(running x86_64-linux-gnu aarch64-linux-gnu riscv64-linux-gnu i686-linux-gnu arm-linux-gnueabihf
            s390x-linux-gnu wasm32-wasi x86_64-windows-gnu)
set(compiled aarch64-apple-macos x86_64-apple-macos x86_64-windows-msvc aarch64-linux-musl
             riscv64-linux-musl x86_64-none-elf aarch64-none-elf riscv64-none-elf thumbv6m-none-eabi
             thumbv7m-none-eabi thumbv7em-none-eabihf wasm32-unknown-unknown)
set(core avl nbody sha256 vm)
list(TRANSFORM core REPLACE .+ ../lang/programs/\\0.zig)

function(cross_test name)
    tenon_command_test(cross_${name} ${TENON_PYTHON} ${ARGN})
    set_tests_properties(cross_${name} PROPERTIES LABELS cross SKIP_RETURN_CODE 77)
endfunction()

set(side_sources abigen/tenon_side.c abigen/tenon_functions.c)
tenon_program(tenon_side ${side_sources})
tenon_program(build_extras extras/main.c extras/numbers.c extras/memory.c extras/control.c
              extras/machine.c)

foreach(target IN LISTS running compiled
        ITEMS x86_64-linux-musl x86_64-linux-gnu,+avx i686-linux-gnu,+avx)
    cross_test(abi_${target} generate.py $<TARGET_FILE:tenon_side> ${target}
               --signatures 60 --layouts 500)
endforeach()
foreach(target IN LISTS running)
    cross_test(extras_${target} programs.py ${target} $<TARGET_FILE:build_extras>)
    cross_test(generics_${target} programs.py ${target} $<TARGET_FILE:build_random_generics>)
    cross_test(linkage_${target} linkage.py $<TARGET_FILE:linkage_subject> ${target})
    if(TENON_COMPILER)
        cross_test(programs_${target} programs.py ${target} interop/exchange.tn ${core}
                   ../generics/programs/dyn.tn ../generics/programs/witnesses.tn)
        cross_test(language_${target} language.py ${target} $<TARGET_FILE:build_tests> ../lang/all.zig)
        cross_test(units_${target} units.py ${target})
    endif()
endforeach()

foreach(target aarch64-apple-macos x86_64-apple-macos)
    cross_test(linkage_${target} linkage.py $<TARGET_FILE:linkage_subject> ${target})
endforeach()
# musl has the machine and the convention of the first target, and differs in how it is linked.
cross_test(linkage_x86_64-linux-musl linkage.py $<TARGET_FILE:linkage_subject> x86_64-linux-musl)
if(TENON_COMPILER)
    cross_test(language_x86_64-linux-musl language.py x86_64-linux-musl $<TARGET_FILE:build_tests>
               ../lang/all.zig)
    cross_test(musl musl.py)
    cross_test(freestanding freestanding.py)
endif()

# The same tool with one classifier spoiled, which takes the place of the library's own.
set(classifier ${PROJECT_SOURCE_DIR}/src/abi/x86_64_sysv.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${classifier})
file(READ ${classifier} text)
string(REPLACE "FLOAT_REGISTERS = 8" "FLOAT_REGISTERS = 7" text "${text}")
file(CONFIGURE OUTPUT spoiled_classifier.c CONTENT "@text@" @ONLY)
tenon_program(tenon_side_spoiled ${side_sources} ${CMAKE_CURRENT_BINARY_DIR}/spoiled_classifier.c)
cross_test(generator_notices notices.py $<TARGET_FILE:tenon_side_spoiled>)
