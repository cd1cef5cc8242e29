# A thin front for CMake's presets. CMAKE_FLAGS go to CMake, and BENCH to bench/run.py.
.PHONY: all demo test test-cross test-matrix test-self test-python test-rust bench
.PHONY: package wheel crate clean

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

test-python:
	@tools/prerequisites --install build python python-test
	$(CONFIGURE)
	bindings/python/check build

test-rust:
	@tools/prerequisites --install build rust
	$(CONFIGURE)
	cmake --build build --target tenon_static
	bindings/rust/check build

bench:
	@tools/prerequisites --install build test bench
	$(CONFIGURE)
	cmake --build build --target tenon benchmarks
	python3 bench/run.py $(BENCH)

# With HOST, a name from cmake/hosts, it makes an archive for that system in build-HOST/.
ifeq ($(origin HOST),command line)
package:
	@test -x cmake/hosts/$(HOST).prepare || { echo "cmake/hosts has no host '$(HOST)'" >&2; exit 2; }
	@tools/prerequisites --install build hosts
	flags=$$(cmake/hosts/$(HOST).prepare) && echo "$$flags" | tr '\n' '\0' | xargs -0 \
	    cmake -S . -B build-$(HOST) -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
	    --toolchain cmake/hosts/$(HOST).cmake $(CMAKE_FLAGS)
	cmake --build build-$(HOST) --target package
else
package: all
	cd build && cpack
endif

wheel:
	@tools/prerequisites --install build python
	$(CONFIGURE)
	python3 bindings/python/wheel_backend.py build

crate:
	bindings/rust/package build/dist

clean:
	rm -rf build build-*
