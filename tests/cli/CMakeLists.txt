find_package(nlohmann_json REQUIRED)

wavereel_tests(cli reference_writers wavereel::media wavereel::assets nlohmann_json::nlohmann_json)
add_dependencies(cli_tests wavereel)

add_library(full_disk MODULE preload/full_disk.cpp)
target_compile_options(full_disk PRIVATE -fno-sanitize=all)
wavereel_warnings(full_disk)
add_dependencies(cli_tests full_disk)
target_compile_definitions(cli_tests PRIVATE FULL_DISK_LIBRARY="$<TARGET_FILE:full_disk>")
