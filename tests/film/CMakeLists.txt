wavereel_tests(film wavereel::film)
add_dependencies(film_tests wavereel)
