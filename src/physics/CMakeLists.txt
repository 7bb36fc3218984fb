wavereel_module(physics PUBLIC wavereel::scene wavereel::assets PRIVATE PkgConfig::bullet)
