# The compiler settings that all of our own code shares.
function(wavereel_warnings target)
    # Designated initialisers leave the other fields at their defaults on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                                             $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>)
    # GCC 12's SLP vectoriser miscompiles the unity build at -O2: five of a point light's six shadow maps land at the
    # origin, which the golden of scenes/lights.json shows.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
        target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
    endif()
    if(CMAKE_UNITY_BUILD)  # GCC takes the included source files for headers.
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    endif()
endfunction()

# wavereel_module(NAME [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the static library wavereel_NAME from every source file under the calling folder.
function(wavereel_module name)
    cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(wavereel_${name} STATIC ${sources})
    add_library(wavereel::${name} ALIAS wavereel_${name})
    set_target_properties(wavereel_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(wavereel_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    target_compile_features(wavereel_${name} PUBLIC cxx_std_20)
    target_link_libraries(wavereel_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    wavereel_warnings(wavereel_${name})
endfunction()
