# A thin front for CMake's presets. CMAKE_FLAGS go to CMake, and BENCH to bench/run.py.
.PHONY: all demo test test-cross test-matrix bench package clean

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

bench:
	@tools/prerequisites --install build test bench
	$(CONFIGURE)
	cmake --build build --target tenon benchmarks
	python3 bench/run.py $(BENCH)

package: all
	cd build && cpack

clean:
	rm -rf build build-*
