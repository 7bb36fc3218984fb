wavereel_module(media PUBLIC wavereel::core PRIVATE PkgConfig::libav PkgConfig::libass PkgConfig::harfbuzz PkgConfig::isal)
