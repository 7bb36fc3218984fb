wavereel_tests(render wavereel::render wavereel::media rapidcheck)
