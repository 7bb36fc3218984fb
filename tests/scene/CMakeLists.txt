wavereel_tests(scene wavereel::scene rapidcheck)
