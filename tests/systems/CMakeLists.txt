# The package script, with stand-ins for the system's tools. The script `run` tries it on real systems.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)

add_test(NAME systems COMMAND ${PYTHON} -B -m unittest discover --start-directory ${CMAKE_CURRENT_SOURCE_DIR})
