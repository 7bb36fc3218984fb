# The library example, against the build tree. The script `run` tries it, and the program, as installed.
add_executable(library_example ${PROJECT_SOURCE_DIR}/examples/library/render_frame.cpp)
target_link_libraries(library_example PRIVATE wavereel::film wavereel::render)
wavereel_warnings(library_example)

add_test(NAME library COMMAND library_example ${CMAKE_CURRENT_SOURCE_DIR}/orange.json 1)
set_tests_properties(library PROPERTIES ENVIRONMENT WAVEREEL_VALIDATE=1
                                        PASS_REGULAR_EXPRESSION "^64x36, centre 255 128 0\n$")
