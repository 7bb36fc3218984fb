wavereel_tests(film NO_DEVICE wavereel::film rapidcheck EXCEPT Program.*)
add_dependencies(film_tests wavereel)
