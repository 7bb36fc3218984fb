wavereel_module(render PUBLIC wavereel::scene wavereel::gpu PRIVATE SPIRV-Tools-link)
target_include_directories(wavereel_render PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)

find_program(GLSLC glslc REQUIRED)

# compile_shader(NAME SOURCE [MACRO...]) embeds shaders/SOURCE as NAME.
function(compile_shader name source)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name})
    list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE defines)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${GLSLC} --target-env=vulkan1.2 -Werror -I${PROJECT_SOURCE_DIR}/shaders ${defines} -MD -MF ${output}.d
                -o ${output} ${PROJECT_SOURCE_DIR}/shaders/${source}
        DEPENDS ${PROJECT_SOURCE_DIR}/shaders/${source}
        DEPFILE ${output}.d
        VERBATIM)
    set(modules ${modules} ${output} PARENT_SCOPE)
endfunction()

set(modules)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_SOURCE_DIR}/shaders/*)
list(FILTER sources INCLUDE REGEX "\\.(vert|frag|comp)$")
foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    compile_shader(${name} ${source})
endforeach()
compile_shader(depth.vert hardware/mesh.vert DEPTH_ONLY)
compile_shader(depth.frag hardware/mesh.frag DEPTH_ONLY CUTOUT)
compile_shader(cutout.frag hardware/mesh.frag CUTOUT)
compile_shader(tagged.vert hardware/mesh.vert TAGGED)
compile_shader(keep.frag hardware/mesh.frag KEEPS)
compile_shader(flatten_samples.comp hardware/flatten.comp MULTISAMPLED)
compile_shader(first_depth_samples.comp hardware/first_depth.comp MULTISAMPLED)
compile_shader(accumulate_samples.comp post/accumulate.comp MULTISAMPLED)
compile_shader(compose_deep.comp post/compose.comp DEEP)
compile_shader(show_map_deep.comp post/show_map.comp DEEP)
foreach(kernel IN ITEMS scan merge)
    compile_shader(${kernel}_cutout.comp raster/${kernel}.comp CUTOUT)
    compile_shader(${kernel}_depth.comp raster/${kernel}.comp DEPTH_ONLY)
    compile_shader(${kernel}_depth_cutout.comp raster/${kernel}.comp DEPTH_ONLY CUTOUT)
endforeach()
compile_shader(shade_linked.comp raster/shade.comp LINKED)
compile_shader(ordered_linked.comp raster/ordered.comp LINKED)
compile_shader(ordered_depth_linked.comp raster/ordered.comp DEPTH_ONLY LINKED)
compile_shader(ordered_rank.comp raster/ordered.comp RANKS)
compile_shader(ordered_keep.comp raster/ordered.comp KEEPS)
compile_shader(resolve_sum.comp raster/resolve.comp SUMMED)
wavereel_embed(wavereel_render builtInShaders ${modules})
