wavereel_tests(scene NO_DEVICE wavereel::scene rapidcheck)
