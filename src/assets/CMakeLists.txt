pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(tinyobjloader REQUIRED IMPORTED_TARGET GLOBAL tinyobjloader)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET GLOBAL tinygltf)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)

wavereel_module(assets
    PUBLIC wavereel::core
    PRIVATE PkgConfig::stb PkgConfig::tinyobjloader PkgConfig::tinygltf PkgConfig::assimp)
