wavereel_module(assets
    PUBLIC wavereel::core
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::tinyobjloader PkgConfig::tinygltf PkgConfig::assimp
            PkgConfig::exif PkgConfig::isal PkgConfig::stb PkgConfig::tiff PkgConfig::webp)
