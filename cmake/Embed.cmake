# wavereel_embed(TARGET FUNCTION FILES...)
# Compiles FILES into TARGET, which then has `std::span<const EmbeddedFile> wavereel::FUNCTION()` (core/embedded.hpp).
# This file is also the script that writes that function.
if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(wavereel_embed target function)
        set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
        add_custom_command(
            OUTPUT ${source}
            COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${source} "-DFILES=${ARGN}"
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
            VERBATIM)
        target_sources(${target} PRIVATE ${source})
        set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                         COMPILE_OPTIONS -Wno-overlength-strings)
    endfunction()
    return()
endif()

set(index 0)
foreach(path IN LISTS FILES)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    cmake_path(GET path FILENAME name)
    string(APPEND arrays "alignas(8) constexpr char file${index}[] = \"${escaped}\";\n")
    string(APPEND entries "{\"${name}\", {file${index}, sizeof(file${index}) - 1}},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/embedded.hpp\"
namespace wavereel {
${arrays}constexpr EmbeddedFile files[] = {\n${entries}};
std::span<const EmbeddedFile> ${FUNCTION}() { return files; }
}\n")
