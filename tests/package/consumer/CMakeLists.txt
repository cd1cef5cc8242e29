# Someone else's project, which finds an installed Tenon, or fetches it from TENON_URL.
cmake_minimum_required(VERSION 3.21)
project(Consumer C)

if(TENON_URL)
    include(FetchContent)
    FetchContent_Declare(Tenon GIT_REPOSITORY ${TENON_URL} GIT_TAG ${TENON_COMMIT})
    FetchContent_MakeAvailable(Tenon)
else()
    find_package(Tenon 0.1 REQUIRED)
endif()

add_executable(with_shared square.c)
target_link_libraries(with_shared Tenon::tenon)

add_executable(with_static square.c)
target_link_libraries(with_static Tenon::static)

add_executable(with_runtime host.c)
target_link_libraries(with_runtime Tenon::runtime)

add_custom_command(
    OUTPUT greeting
    COMMAND Tenon::compiler build ${PROJECT_SOURCE_DIR}/greeting.zig -O2 -o greeting -MF greeting.d
    DEPFILE greeting.d)
add_custom_target(compiled_by_tenon ALL DEPENDS greeting)
