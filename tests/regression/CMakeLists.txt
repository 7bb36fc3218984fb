wavereel_tests(regression wavereel::regression wavereel::media rapidcheck)
add_dependencies(regression_tests wavereel)
