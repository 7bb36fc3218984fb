find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(test_support STATIC support/process.cpp support/temp_folder.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC wavereel::core GTest::gmock)
set_source_files_properties(support/process.cpp PROPERTIES COMPILE_DEFINITIONS
    "WAVEREEL_PROGRAM=\"${PROJECT_BINARY_DIR}/wavereel\";WAVEREEL_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
wavereel_warnings(test_support)

add_custom_target(no_device_tests)

# wavereel_tests(NAME [NO_DEVICE] libraries... [EXCEPT FILTER])
# Makes the program NAME_tests from every source file in the calling folder, and runs it with Vulkan validation fatal.
# NO_DEVICE hides every driver from it, and adds it to the label no_device and the target no_device_tests. Its tests that
# match FILTER do need one, and run as NAME_drawn.
function(wavereel_tests name)
    cmake_parse_arguments(arg NO_DEVICE EXCEPT "" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE test_support GTest::gmock_main ${arg_UNPARSED_ARGUMENTS})
    target_compile_options(${name}_tests PRIVATE -O0)  # Tests take far longer to optimise than to run.
    wavereel_warnings(${name}_tests)
    add_test(NAME ${name} COMMAND ${name}_tests --gtest_filter=-${arg_EXCEPT})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT WAVEREEL_VALIDATE=1 TIMEOUT 3000)
    if(arg_NO_DEVICE)
        set_tests_properties(${name} PROPERTIES ENVIRONMENT VK_DRIVER_FILES=/none LABELS no_device)
        add_dependencies(no_device_tests ${name}_tests)
    endif()
    if(arg_EXCEPT)
        add_test(NAME ${name}_drawn COMMAND ${name}_tests --gtest_filter=${arg_EXCEPT})
        set_tests_properties(${name}_drawn PROPERTIES ENVIRONMENT WAVEREEL_VALIDATE=1 TIMEOUT 3000)
    endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
