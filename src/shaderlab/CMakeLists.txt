wavereel_module(shaderlab PUBLIC wavereel::core
    PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt
            SPIRV-Headers::SPIRV-Headers)

# Only a glslang with its HLSL front end has this function. The answer is kept for each version, and only if it is yes.
include(CheckCXXSourceCompiles)
block()
    set(CMAKE_REQUIRED_LIBRARIES glslang::glslang)
    set(has_hlsl GLSLANG_${glslang_VERSION}_HAS_HLSL)
    check_cxx_source_compiles("#define ENABLE_HLSL
        #include <glslang/Public/ShaderLang.h>
        int main() { glslang::TShader(EShLangVertex).setHlslIoMapping(true); }" ${has_hlsl})
    if(NOT ${has_hlsl})
        unset(${has_hlsl} CACHE)
        message(FATAL_ERROR "The glslang in ${glslang_DIR} has no HLSL front end, which Unity shaders need. Build one "
                            "of versions 11 to 16 with ENABLE_HLSL=ON, and name its lib/cmake/glslang in glslang_DIR.")
    endif()
endblock()

file(GLOB unity_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/unity/*)
wavereel_embed(wavereel_shaderlab unityFiles ${unity_files}
    ${PROJECT_SOURCE_DIR}/shaders/interface.h ${PROJECT_SOURCE_DIR}/shaders/shading/formulas.h
    ${PROJECT_SOURCE_DIR}/shaders/shading/shadows.glsl)
