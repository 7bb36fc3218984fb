wavereel_module(media PUBLIC wavereel::core
    PRIVATE wavereel::assets PkgConfig::libav PkgConfig::libass PkgConfig::harfbuzz PkgConfig::icu PkgConfig::isal)
