find_program(PYTHON python3 HINTS /usr/bin REQUIRED)

add_test(NAME released COMMAND ${PYTHON} -B -m unittest discover --start-directory ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(released PROPERTIES ENVIRONMENT "WAVEREEL=$<TARGET_FILE:wavereel>;WAVEREEL_VALIDATE=1" TIMEOUT 1200)
