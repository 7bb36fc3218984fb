wavereel_tests(assets NO_DEVICE wavereel::assets rapidcheck PkgConfig::tiff PkgConfig::webp)
