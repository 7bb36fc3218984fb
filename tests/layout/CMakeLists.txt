add_test(NAME layout COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DMODULES=${modules}"
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
