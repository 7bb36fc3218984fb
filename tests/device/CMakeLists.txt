add_library(fake_device MODULE layer/fake_device.cpp)
target_link_libraries(fake_device PRIVATE Vulkan::Headers)
wavereel_warnings(fake_device)
file(GENERATE OUTPUT layers/fake_device.json INPUT layer/fake_device.json)

find_package(nlohmann_json REQUIRED)
wavereel_tests(device nlohmann_json::nlohmann_json)
target_compile_definitions(device_tests PRIVATE "LAYER_FOLDER=\"${CMAKE_CURRENT_BINARY_DIR}/layers\"")
add_dependencies(device_tests wavereel fake_device)
