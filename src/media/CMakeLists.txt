pkg_check_modules(libav REQUIRED IMPORTED_TARGET GLOBAL libavformat libavcodec libavutil libswscale libswresample)
pkg_check_modules(libass REQUIRED IMPORTED_TARGET GLOBAL libass)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET GLOBAL harfbuzz)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET GLOBAL libisal)

wavereel_module(media PUBLIC wavereel::core PRIVATE PkgConfig::libav PkgConfig::libass PkgConfig::harfbuzz PkgConfig::isal)
