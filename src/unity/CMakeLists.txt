wavereel_module(unity PUBLIC wavereel::core)
