find_package(Vulkan 1.3 REQUIRED)

wavereel_module(gpu PUBLIC wavereel::core Vulkan::Vulkan)
