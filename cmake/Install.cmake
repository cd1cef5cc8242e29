# What `cmake --install` lays out, and the Debian package or the archive that CPack makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS tenon_shared tenon_static tenon_runtime EXPORT Tenon
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/tenon TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tenon RENAME copyright)
# Laid out as in the checkout, so that the manual's links to the examples hold.
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tenon)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tenon
        USE_SOURCE_PERMISSIONS REGEX "\\.1$|/CMakeLists\\.txt$|/__pycache__$" EXCLUDE)

if(TARGET tenon_reader)
    install(TARGETS tenon_reader)
endif()

if(TENON_COMPILER)
    install(TARGETS tenon EXPORT Tenon)
    install(FILES docs/tenon.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    # The compiler has these built in. This copy is for reading.
    install(DIRECTORY lang/std DESTINATION ${CMAKE_INSTALL_DATADIR}/tenon REGEX "\\.[ch]$" EXCLUDE)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Tenon)
install(EXPORT Tenon NAMESPACE Tenon:: FILE TenonTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(TenonConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/TenonConfig.cmake ${PROJECT_BINARY_DIR}/TenonConfigVersion.cmake
        DESTINATION ${package_folder})

# Its paths are relative to the file itself, so that the prefix can be chosen or moved later.
file(RELATIVE_PATH includes_from_libraries
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(NOT WIN32)
    set(private_libraries "-pthread -ldl -lm")
endif()
foreach(library tenon tenon-runtime)
    set(link_options "")
    if(library STREQUAL tenon-runtime)
        set(link_options "${TENON_KEEP_PANICS} ")
    endif()
    configure_file(packaging/tenon.pc.in ${library}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(WIN32)
    install(FILES ${PROJECT_BINARY_DIR}/tenon.def TYPE LIB)
    install(FILES packaging/windows-notices.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tenon)
    install(FILES /usr/share/doc/mingw-w64-common/copyright RENAME mingw-w64-copyright
            DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tenon OPTIONAL)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_PACKAGE_FILE_NAME tenon-${PROJECT_VERSION}-windows-x86_64)
elseif(APPLE)
    string(REPLACE aarch64 arm64 processor ${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_STRIP_FILES OFF) # LLVM's strip lacks the options that CMake gives Apple's
    set(CPACK_PACKAGE_FILE_NAME tenon-${PROJECT_VERSION}-macos-${processor})
elseif(CMAKE_CROSSCOMPILING)
    set(CPACK_PACKAGE_FILE_NAME tenon-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
else()
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The Tenon project")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc | c-compiler, libc6-dev")
    if(TENON_LLVM)
        string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libllvm${TENON_LLVM_MAJOR}")
        set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-19, lld-19")
    endif()
endif()
include(CPack)
