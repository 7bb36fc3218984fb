wavereel_module(core PUBLIC glm::glm fmt::fmt Threads::Threads PRIVATE PkgConfig::xxhash)
