# A thin front for CMake's presets. CMAKE_FLAGS go to CMake, and BENCH to bench/run.py.
.PHONY: all demo test test-cross test-matrix test-self bench package clean

CONFIGURE = cmake --preset release --log-level=WARNING $(CMAKE_FLAGS) >/dev/null
CTEST = ctest --test-dir build --output-on-failure --no-tests=error -j $(shell getconf _NPROCESSORS_ONLN)

all:
	@tools/prerequisites build
	$(CONFIGURE) -DTENON_TESTS=OFF
	cmake --build build

demo:
	@tools/prerequisites --install build
	@$(MAKE) --no-print-directory all
	build/examples/example_first
	build/tenon run examples/demo.zig

test:
	@tools/prerequisites --install build test
	$(CONFIGURE)
	cmake --build build
	$(CTEST) --label-exclude cross

test-cross:
	@tools/prerequisites --install build test cross
	$(CONFIGURE)
	cmake --build build
	$(CTEST) --label-regex cross

test-matrix:
	@tools/prerequisites --install build test
	$(CONFIGURE)
	cmake --build build --target matrix

# Tenon, compiled by way of clang's bitcode by the Tenon in build/, runs its tests.
LEVEL = -O0
test-self:
	@tools/prerequisites --install build test
	$(CONFIGURE)
	cmake --build build --target tenon
	rm -rf build-self
	cmake --preset self --log-level=WARNING $(CMAKE_FLAGS) \
	    "-DCMAKE_C_COMPILER_LAUNCHER=$(CURDIR)/tools/through-tenon;$(CURDIR)/build/tenon;$(LEVEL)"
	cmake --build build-self
	$(CTEST) --test-dir build-self --label-exclude cross

bench:
	@tools/prerequisites --install build test bench
	$(CONFIGURE)
	cmake --build build --target tenon benchmarks
	python3 bench/run.py $(BENCH)

package: all
	cd build && cpack

clean:
	rm -rf build build-*
