wavereel_module(assets
    PUBLIC wavereel::core
    PRIVATE wavereel::unity nlohmann_json::nlohmann_json PkgConfig::tinyobjloader PkgConfig::tinygltf PkgConfig::assimp
            PkgConfig::exif PkgConfig::isal PkgConfig::openexr PkgConfig::stb PkgConfig::tiff PkgConfig::webp)

# It holds stb_image's own code, which reads variables that it never set, and is not ours to warn of or sanitize.
set_source_files_properties(image/stb_decoder.cpp PROPERTIES COMPILE_OPTIONS "-ftrivial-auto-var-init=zero;-w;-fno-sanitize=all")
