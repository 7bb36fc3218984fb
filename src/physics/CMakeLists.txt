pkg_check_modules(bullet REQUIRED IMPORTED_TARGET GLOBAL bullet-float64)

wavereel_module(physics PUBLIC wavereel::scene wavereel::assets PRIVATE PkgConfig::bullet)
