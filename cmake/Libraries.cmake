# libtenon and the runtime. Each folder is an object library, such as tenon_backend_x64.
tenon_objects(tenon_runtime_objects runtime/*.c)
set(objects $<TARGET_OBJECTS:tenon_runtime_objects>)

set(folders base target types abi ir metadata builder reflect backend backend/x64 output)
if(TENON_LLVM)
    list(APPEND folders backend/llvm)
endif()
foreach(folder IN LISTS folders)
    string(REPLACE / _ name tenon_${folder})
    tenon_objects(${name} src/${folder}/*.c)
    list(APPEND objects $<TARGET_OBJECTS:${name}>)
endforeach()

target_compile_definitions(tenon_types PRIVATE TENON_VERSION="${PROJECT_VERSION}")
target_compile_definitions(tenon_output PRIVATE TENON_LLVM=$<BOOL:${TENON_LLVM}>)
tenon_embed(tenon_output embedded_runtime ${PROJECT_SOURCE_DIR} runtime/*.[ch] include/tenon/*.h)
if(TENON_LLVM)
    include(${CMAKE_CURRENT_LIST_DIR}/LLVMFamilies.cmake)
    tenon_list_llvm_families(${PROJECT_BINARY_DIR}/generated/llvm_families.inc)
    target_include_directories(tenon_backend_llvm SYSTEM PRIVATE
        ${TENON_LLVM_INCLUDE} ${PROJECT_BINARY_DIR}/generated)
    target_compile_definitions(tenon_backend_llvm PRIVATE
        TENON_LLVM_MAJOR=${TENON_LLVM_MAJOR}
        TENON_LLVM_SONAME="${TENON_LLVM_SONAME}"
        TENON_LLVM_LIBRARY="${TENON_LLVM_LIBRARY}")
endif()

set(system_libraries Threads::Threads ${CMAKE_DL_LIBS})

# Every name stays linkable in this one, for the compiler and the tests. It is never installed.
add_library(tenon_internal STATIC ${objects})
target_include_directories(tenon_internal INTERFACE ${TENON_INCLUDE_FOLDERS})
target_link_libraries(tenon_internal INTERFACE ${system_libraries} m)

add_library(tenon_shared SHARED ${objects})
target_include_directories(tenon_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(tenon_shared PRIVATE ${system_libraries} m)
set_target_properties(tenon_shared PROPERTIES
    OUTPUT_NAME tenon VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

add_library(tenon_runtime STATIC $<TARGET_OBJECTS:tenon_runtime_objects>)
target_include_directories(tenon_runtime INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(tenon_runtime INTERFACE ${system_libraries})
set_target_properties(tenon_runtime PROPERTIES OUTPUT_NAME tenon-runtime)
