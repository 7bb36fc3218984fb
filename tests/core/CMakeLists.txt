wavereel_tests(core wavereel::core)
