# libtenon and the runtime. Each folder is an object library, such as tenon_backend_x64.
tenon_objects(tenon_runtime_objects runtime/*.c
              runtime/panic/frames*.c runtime/panic/raise.c runtime/panic/trace.c)
if(WIN32) # where only a stub can hold the null address of a weak import
    set_source_files_properties(runtime/exception.c PROPERTIES COMPILE_OPTIONS -mcmodel=medium)
endif()
tenon_objects(tenon_reload_objects runtime/reload/*.c)
set(objects $<TARGET_OBJECTS:tenon_runtime_objects> $<TARGET_OBJECTS:tenon_reload_objects>)

set(folders base host target types abi ir metadata builder reflect saved import opt code debug object
            backend/native backend/native/mir compile link jit)
foreach(machine IN LISTS TENON_MACHINES)
    if(NOT machine MATCHES "^(x64|a64)$")
        message(FATAL_ERROR "TENON_MACHINES may list x64 and a64, not ${machine}")
    endif()
    list(APPEND folders backend/${machine} backend/${machine}/mir)
endforeach()
if(TENON_LLVM)
    list(APPEND folders libllvm import/reader backend/llvm)
endif()
foreach(folder IN LISTS folders)
    string(REPLACE / _ name tenon_${folder})
    set(patterns src/${folder}/*.c)
    if(folder STREQUAL host)
        list(TRANSFORM TENON_HOST_FOLDERS REPLACE ".+" src/host/\\0/*.c OUTPUT_VARIABLE of_system)
        list(APPEND patterns ${of_system})
    endif()
    tenon_objects(${name} ${patterns})
    list(APPEND objects $<TARGET_OBJECTS:${name}>)
endforeach()

# A quick compile spends its time in the first, and little in the second.
tenon_optimize(-O3 tenon_base tenon_ir tenon_builder tenon_backend_native)
foreach(machine IN LISTS TENON_MACHINES)
    tenon_optimize(-O3 tenon_backend_${machine})
    string(TOUPPER TENON_${machine} macro)
    target_compile_definitions(tenon_compile PRIVATE ${macro})
endforeach()
tenon_optimize(-Os tenon_host tenon_metadata tenon_reflect tenon_saved tenon_debug tenon_link
               tenon_reload_objects tenon_target tenon_compile)
file(GLOB seldom_run CONFIGURE_DEPENDS
     src/builder/atomic.c src/builder/dependent.c src/builder/generic_call.c
     src/builder/panic_handler.c src/builder/real_half.c src/builder/stand_in*.c
     src/builder/tail_call.c src/builder/variadic.c src/builder/wide_float.c src/builder/witness.c
     src/ir/verify.c src/ir/print*.c src/ir/*faults.c
     src/object/coff*.c src/object/macho*.c src/object/elf_check.c
     src/object/elf_merge.c src/object/elf_read.c src/jit/debugger*.c src/jit/object_file.c
     src/jit/profile.c src/jit/reload.c runtime/format.c runtime/image*.c runtime/library.c
     runtime/load*.c runtime/match.c runtime/panic/*.c runtime/patch_elf.c
     runtime/table_copy.c)
set_property(SOURCE ${seldom_run} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)

target_compile_definitions(tenon_types PRIVATE TENON_VERSION="${PROJECT_VERSION}")
set(reader tenon-reader-${PROJECT_VERSION})
target_compile_definitions(tenon_import PRIVATE
    TENON_LLVM=$<BOOL:${TENON_LLVM}> TENON_READER="${reader}")
target_compile_definitions(tenon_compile PRIVATE TENON_LLVM=$<BOOL:${TENON_LLVM}>)
# The runtime's sources, with the public headers that they include.
set(headers describe descriptor fields generic handle metadata record roots runtime type)
list(TRANSFORM headers REPLACE ".+" include/tenon/\\0.h)
tenon_embed(tenon_link embedded_runtime ${PROJECT_SOURCE_DIR} runtime/*.[ch] ${headers}
            EXCLUDE runtime/reload/)
include(${CMAKE_CURRENT_LIST_DIR}/PanicObject.cmake)
if(TENON_LLVM)
    include(${CMAKE_CURRENT_LIST_DIR}/LLVMFamilies.cmake)
    tenon_list_llvm_families(${PROJECT_BINARY_DIR}/generated/llvm_families.inc)
    target_include_directories(tenon_backend_llvm SYSTEM PRIVATE
        ${TENON_LLVM_INCLUDE} ${PROJECT_BINARY_DIR}/generated)
    target_compile_definitions(tenon_backend_llvm PRIVATE TENON_LLVM_MAJOR=${TENON_LLVM_MAJOR})
    target_include_directories(tenon_import_reader SYSTEM PRIVATE ${TENON_LLVM_INCLUDE})
    target_compile_definitions(tenon_import_reader PRIVATE TENON_LLVM_MAJOR=${TENON_LLVM_MAJOR})
    target_compile_definitions(tenon_libllvm PRIVATE
        TENON_LLVM_MAJOR=${TENON_LLVM_MAJOR}
        TENON_LLVM_SONAME="${TENON_LLVM_SONAME}"
        TENON_LLVM_LIBRARY="${TENON_LLVM_LIBRARY}")
endif()

if(NOT WIN32) # where the compiler links all that is needed
    set(system_libraries Threads::Threads ${CMAKE_DL_LIBS} m)
endif()

# Every name stays linkable in this one, for the compiler and the tests. It is never installed.
add_library(tenon_internal STATIC ${objects})
target_include_directories(tenon_internal INTERFACE ${TENON_INCLUDE_FOLDERS})
target_link_libraries(tenon_internal INTERFACE ${system_libraries})

if(WIN32 AND TENON_LLVM) # which has no fork for the importer's reader to run in
    tenon_program(tenon_reader src/import/reader/windows/main.c)
    target_link_options(tenon_reader PRIVATE LINKER:--gc-sections)
    set_target_properties(tenon_reader PROPERTIES OUTPUT_NAME ${reader})
endif()

# What users link: Tenon::NAME, whose file is libFILE.
function(tenon_publish target name file)
    add_library(Tenon::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ${file})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(${target} PRIVATE ${system_libraries})
endfunction()

# An archive has no hidden names, so the objects become one, in which those can be made local.
# MinGW's linker and Zig's would spoil the unwind tables in joining them, so there they are renamed.
if(WIN32 OR (APPLE AND TENON_ZIG))
    set(renames_inner ON)
endif()

function(tenon_add_sealed target name)
    if(renames_inner)
        target_sources(${target} PRIVATE ${ARGN})
        return()
    endif()
    set(sealed ${PROJECT_BINARY_DIR}/${name}.o)
    string(REGEX MATCHALL "tenon_[a-z0-9_]+" libraries "${ARGN}")
    set(localize COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=tn_*
                         --remove-section=.gnu.*lto_* ${sealed})
    if(APPLE) # whose linker does that itself
        set(localize "")
    endif()
    add_custom_command(
        OUTPUT ${sealed}
        COMMAND ${TENON_CC} -r -nostdlib -fno-lto -o ${sealed} ${ARGN}
        ${localize}
        DEPENDS ${libraries} ${ARGN}
        COMMENT "Sealing ${name}"
        COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${sealed})
endfunction()

function(tenon_sealed_archive target)
    add_library(${target} STATIC)
    tenon_add_sealed(${target} ${target} ${ARGN})
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
    if(renames_inner)
        add_custom_command(TARGET ${target} POST_BUILD
            COMMAND ${CMAKE_COMMAND} -DARCHIVE=$<TARGET_FILE:${target}> -DNM=${CMAKE_NM}
                    -DOBJCOPY=${CMAKE_OBJCOPY} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RenameInner.cmake
            VERBATIM)
    endif()
endfunction()

add_library(tenon_shared SHARED ${objects})
tenon_publish(tenon_shared tenon tenon)
if(APPLE)
    target_link_options(tenon_shared PRIVATE -Wl,-dead_strip)
else()
    target_link_options(tenon_shared PRIVATE
        -Wl,--gc-sections $<$<CONFIG:Release>:-s> ${TENON_PACK_RELOCATIONS})
endif()
set_target_properties(tenon_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(WIN32)
    # The list of exports is for making an import library with Microsoft's tools.
    set_target_properties(tenon_shared PROPERTIES PREFIX "")
    target_link_options(tenon_shared PRIVATE
        LINKER:--version-script=${PROJECT_SOURCE_DIR}/packaging/exports.map
        LINKER:--output-def=${PROJECT_BINARY_DIR}/tenon.def)
endif()

tenon_sealed_archive(tenon_static ${objects})
tenon_publish(tenon_static static tenon)

if(APPLE)
    # Sealing hides the names that reloading needs of the rest, and a linker drops what is unused.
    tenon_sealed_archive(tenon_runtime $<TARGET_OBJECTS:tenon_runtime_objects>
                         $<TARGET_OBJECTS:tenon_reload_objects>)
    # Generated objects have a placeholder for tn_rt_panic, so another name brings the runtime in.
    set(TENON_KEEP_PANICS -Wl,-u,_tn_call_guarded)
else()
    tenon_sealed_archive(tenon_runtime $<TARGET_OBJECTS:tenon_runtime_objects>)
    # Reloading stays apart, so that a host that does not use it links none of it.
    tenon_add_sealed(tenon_runtime tenon_reload $<TARGET_OBJECTS:tenon_reload_objects>)
    # Generated objects import it weakly, which takes nothing from an archive.
    set(TENON_KEEP_PANICS -Wl,-u,tn_rt_panic)
endif()
tenon_publish(tenon_runtime runtime tenon-runtime)
target_link_options(tenon_runtime INTERFACE ${TENON_KEEP_PANICS})
