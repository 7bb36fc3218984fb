wavereel_tests(physics NO_DEVICE wavereel::physics)
