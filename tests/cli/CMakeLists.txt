find_package(nlohmann_json REQUIRED)

wavereel_tests(cli reference_writers wavereel::media wavereel::assets nlohmann_json::nlohmann_json)
add_dependencies(cli_tests wavereel)
