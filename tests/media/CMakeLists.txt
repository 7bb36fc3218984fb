wavereel_tests(media NO_DEVICE wavereel::media)
