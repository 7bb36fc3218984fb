wavereel_tests(job NO_DEVICE wavereel::job rapidcheck)
