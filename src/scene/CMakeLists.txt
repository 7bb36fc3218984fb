find_package(nlohmann_json REQUIRED)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET GLOBAL muparser)

wavereel_module(scene PUBLIC wavereel::core PRIVATE nlohmann_json::nlohmann_json PkgConfig::muparser)
