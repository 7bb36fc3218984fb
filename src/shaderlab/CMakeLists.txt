wavereel_module(shaderlab PUBLIC wavereel::core
    PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt)

file(GLOB unity_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/unity/*)
wavereel_embed(wavereel_shaderlab unityFiles ${unity_files}
    ${PROJECT_SOURCE_DIR}/shaders/interface.h ${PROJECT_SOURCE_DIR}/shaders/shading/formulas.h
    ${PROJECT_SOURCE_DIR}/shaders/shading/shadows.glsl)
