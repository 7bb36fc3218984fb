# How the build meets a system, with stand-ins for its tools and libraries. The script `run` tries real systems.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)

add_test(NAME systems COMMAND ${PYTHON} -B -m unittest discover --start-directory ${CMAKE_CURRENT_SOURCE_DIR})

add_test(NAME systems_glslang
         COMMAND ${CMAKE_COMMAND} --fresh -S ${PROJECT_SOURCE_DIR} -B configured -G ${CMAKE_GENERATOR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}"
                 -Dglslang_DIR=${CMAKE_CURRENT_SOURCE_DIR}/glslang_without_hlsl)
set_tests_properties(systems_glslang PROPERTIES PASS_REGULAR_EXPRESSION "CMake Error.*no HLSL front end")
