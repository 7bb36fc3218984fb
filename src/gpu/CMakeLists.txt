wavereel_module(gpu PUBLIC wavereel::core Vulkan::Vulkan SPIRV-Headers::SPIRV-Headers)
target_compile_definitions(wavereel_gpu PRIVATE SPV_ENABLE_UTILITY_CODE)
