wavereel_module(shaderlab PUBLIC wavereel::core
    PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt
            SPIRV-Headers::SPIRV-Headers)

# Only a glslang with its HLSL front end has this function.
try_compile(has_hlsl SOURCE_FROM_CONTENT hlsl.cpp "
    #define ENABLE_HLSL
    #include <glslang/Public/ShaderLang.h>
    int main() { glslang::TShader(EShLangVertex).setHlslIoMapping(true); }"
    NO_CACHE LINK_LIBRARIES glslang::glslang OUTPUT_VARIABLE attempt)
if(NOT has_hlsl)
    message(FATAL_ERROR "The glslang in ${glslang_DIR} has no HLSL front end, which Unity shaders need. Build one of "
                        "versions 12 to 16 with ENABLE_HLSL=ON, and set glslang_DIR to its lib/cmake/glslang.\n${attempt}")
endif()

file(GLOB unity_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/unity/*)
wavereel_embed(wavereel_shaderlab unityFiles ${unity_files}
    ${PROJECT_SOURCE_DIR}/shaders/interface.h ${PROJECT_SOURCE_DIR}/shaders/shading/formulas.h
    ${PROJECT_SOURCE_DIR}/shaders/shading/shadows.glsl)
