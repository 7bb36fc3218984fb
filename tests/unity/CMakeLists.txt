wavereel_tests(unity NO_DEVICE wavereel::unity rapidcheck)
