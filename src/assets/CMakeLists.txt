wavereel_module(assets
    PUBLIC wavereel::core
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::stb PkgConfig::tinyobjloader PkgConfig::tinygltf PkgConfig::assimp)
