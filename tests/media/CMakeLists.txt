wavereel_tests(media wavereel::media)
