wavereel_tests(assets wavereel::assets rapidcheck PkgConfig::tiff PkgConfig::webp)
