wavereel_tests(film wavereel::film)
