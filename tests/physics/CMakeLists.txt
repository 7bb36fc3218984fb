wavereel_tests(physics wavereel::physics)
