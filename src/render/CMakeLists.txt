wavereel_module(render PUBLIC wavereel::scene wavereel::gpu)
target_include_directories(wavereel_render PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

find_program(GLSLC glslc REQUIRED)

# compile_shader(SOURCE [VARIANT MACRO]) embeds shaders/SOURCE under its own name, or under VARIANT with MACRO defined.
function(compile_shader source)
    cmake_path(GET source FILENAME name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name})
    if(ARGC EQUAL 3)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${ARGV1})
        set(define -D${ARGV2})
    endif()
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${GLSLC} --target-env=vulkan1.2 -Werror -I${PROJECT_SOURCE_DIR}/shaders ${define} -MD -MF ${output}.d -o ${output}
                ${PROJECT_SOURCE_DIR}/shaders/${source}
        DEPENDS ${PROJECT_SOURCE_DIR}/shaders/${source}
        DEPFILE ${output}.d
        VERBATIM)
    set(modules ${modules} ${output} PARENT_SCOPE)
endfunction()

set(modules)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_SOURCE_DIR}/shaders/*)
list(FILTER sources INCLUDE REGEX "\\.(vert|frag|comp)$")
foreach(source IN LISTS sources)
    compile_shader(${source})
endforeach()
compile_shader(hardware/mesh.vert depth.vert DEPTH_ONLY)
compile_shader(hardware/mesh.frag depth.frag DEPTH_ONLY)
compile_shader(post/accumulate.comp accumulate_samples.comp MULTISAMPLED)
compile_shader(raster/scan.comp scan_depth.comp DEPTH_ONLY)
compile_shader(raster/merge.comp merge_depth.comp DEPTH_ONLY)
compile_shader(raster/resolve.comp resolve_sum.comp SUMMED)
wavereel_embed(wavereel_render builtInShaders ${modules})
