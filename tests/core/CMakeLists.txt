wavereel_tests(core NO_DEVICE wavereel::core)
