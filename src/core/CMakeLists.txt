find_package(glm REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

wavereel_module(core PUBLIC glm::glm fmt::fmt Threads::Threads PRIVATE PkgConfig::xxhash)
