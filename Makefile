# A thin front for CMake's presets.
.PHONY: all test clean

all:
	cmake --preset release
	cmake --build build --target tenon

test:
	cmake --preset release
	cmake --build build
	ctest --test-dir build --output-on-failure --label-exclude cross

clean:
	rm -rf build build-*
