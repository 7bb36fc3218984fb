cmake_minimum_required(VERSION 3.25)
project(wavereel VERSION 0.2.0 LANGUAGES C CXX DESCRIPTION "Headless Vulkan renderer: JSON scenes to video and frames")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(WAVEREEL_TESTS "Build the tests" ON)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Module.cmake)
include(cmake/Embed.cmake)

# Lowest layer first: a module includes only those before it. tests/layout holds us to that.
set(modules core unity assets shaderlab scene physics media gpu render film job regression)
foreach(module IN LISTS modules)
    add_subdirectory(src/${module})
endforeach()
add_subdirectory(cli)
include(cmake/Package.cmake)

if(WAVEREEL_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
