# find_package(Tenon) gives Tenon::tenon (shared), Tenon::static, Tenon::runtime and, if it was
# built, the tenon command as Tenon::compiler.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/TenonTargets.cmake)
