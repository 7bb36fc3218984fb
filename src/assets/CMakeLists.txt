wavereel_module(assets
    PUBLIC wavereel::core
    PRIVATE PkgConfig::stb PkgConfig::tinyobjloader PkgConfig::tinygltf PkgConfig::assimp)
