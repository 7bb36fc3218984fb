# What `cmake --install` copies, and the two Debian packages that CPack makes of it.
include(CMakePackageConfigHelpers)

# The component "program". The manual, scenes and examples stay side by side, since they link to one another.
install(TARGETS wavereel COMPONENT program)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/wavereel COMPONENT program)
install(DIRECTORY docs examples scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/wavereel COMPONENT program
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE PATTERN *.parts EXCLUDE)

set(reference ${PROJECT_BINARY_DIR}/cli/reference)
install(FILES ${reference}/wavereel.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES ${reference}/wavereel.bash RENAME wavereel
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT program)
install(FILES ${reference}/_wavereel DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions COMPONENT program)
install(FILES ${reference}/wavereel.fish
        DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d COMPONENT program)

# The component "library".
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wavereel)
list(TRANSFORM modules PREPEND wavereel_ OUTPUT_VARIABLE libraries)
install(TARGETS ${libraries} EXPORT wavereelTargets COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wavereel)
install(DIRECTORY src/ shaders DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wavereel COMPONENT library
        FILES_MATCHING PATTERN *.hpp PATTERN *.h PATTERN built_in EXCLUDE PATTERN page EXCLUDE PATTERN unity EXCLUDE)
install(EXPORT wavereelTargets NAMESPACE wavereel:: DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(wavereelConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/wavereelConfig.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/wavereelConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT library)

# debian_packages(VARIABLE GROUP) gives a group of scripts/packages.txt as a Depends field.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages.txt)
function(debian_packages variable group)
    file(STRINGS ${PROJECT_SOURCE_DIR}/scripts/packages.txt lines REGEX "^${group} ")
    list(TRANSFORM lines REPLACE "^${group} " "")
    string(REGEX REPLACE "[ ;]" ", " names "${lines}")
    set(${variable} "${names}" PARENT_SCOPE)
endfunction()
debian_packages(run_packages run)
debian_packages(library_packages library)
string(REPLACE mesa-vulkan-drivers "mesa-vulkan-drivers | vulkan-icd" run_packages "${run_packages}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The wavereel project")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/DebianLayout.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME wavereel)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The program, with its manual, scenes and examples in /usr/share/wavereel.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "${run_packages}")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libwavereel-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "Static libraries, headers and the CMake package.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "${library_packages}, ${run_packages}")
include(CPack)
