wavereel_tests(assets wavereel::assets rapidcheck)
