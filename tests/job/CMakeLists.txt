wavereel_tests(job wavereel::job rapidcheck)
