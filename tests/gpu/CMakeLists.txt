wavereel_tests(gpu wavereel::gpu)
