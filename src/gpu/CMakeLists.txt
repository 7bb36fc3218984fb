wavereel_module(gpu PUBLIC wavereel::core Vulkan::Vulkan)
