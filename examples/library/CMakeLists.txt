cmake_minimum_required(VERSION 3.25)
project(render_frame LANGUAGES CXX)

find_package(wavereel REQUIRED)

add_executable(render_frame render_frame.cpp)
target_link_libraries(render_frame PRIVATE wavereel::film wavereel::render)
