wavereel_module(unity PUBLIC wavereel::core PRIVATE nlohmann_json::nlohmann_json PkgConfig::icu PkgConfig::yaml)
