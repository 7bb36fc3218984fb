wavereel_tests(assets NO_DEVICE wavereel::assets rapidcheck PkgConfig::openexr PkgConfig::tiff PkgConfig::webp)
