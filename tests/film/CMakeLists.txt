wavereel_tests(film wavereel::film rapidcheck)
add_dependencies(film_tests wavereel)
