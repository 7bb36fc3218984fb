wavereel_module(shaderlab PUBLIC wavereel::core wavereel::unity
    PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt
            SPIRV-Headers::SPIRV-Headers nlohmann_json::nlohmann_json)
target_compile_definitions(wavereel_shaderlab PRIVATE SPV_ENABLE_UTILITY_CODE)

# Only a glslang with its HLSL front end has this function.
try_compile(has_hlsl SOURCE_FROM_CONTENT hlsl.cpp "
    #define ENABLE_HLSL
    #include <glslang/Public/ShaderLang.h>
    int main() { glslang::TShader(EShLangVertex).setHlslIoMapping(true); }"
    NO_CACHE LINK_LIBRARIES glslang::glslang OUTPUT_VARIABLE attempt)
if(NOT has_hlsl)
    message(STATUS "${attempt}")
    message(FATAL_ERROR "This glslang has no HLSL front end, which Unity shaders need: ${glslang_DIR}\n"
                        "Build one of versions 12 to 16 with ENABLE_HLSL=ON, and set glslang_DIR to it.")
endif()

file(GLOB_RECURSE unity_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/unity/*)
wavereel_embed(wavereel_shaderlab unityFiles ${unity_files}
    ${PROJECT_SOURCE_DIR}/shaders/interface.h ${PROJECT_SOURCE_DIR}/shaders/shading/formulas.h
    ${PROJECT_SOURCE_DIR}/shaders/shading/light_cookies.glsl
    ${PROJECT_SOURCE_DIR}/shaders/shading/shadows.glsl)
