wavereel_tests(importing NO_DEVICE wavereel::scene rapidcheck)
