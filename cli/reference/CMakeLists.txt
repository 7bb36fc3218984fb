# The manual page and the shells' completions, written from the definitions in arguments.cpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(reference_writers STATIC ${sources})
target_link_libraries(reference_writers PUBLIC wavereel_cli)
target_compile_options(reference_writers PRIVATE -O0)  # They run once.
wavereel_warnings(reference_writers)

add_executable(write_reference main.cpp)
target_link_libraries(write_reference PRIVATE reference_writers)
wavereel_warnings(write_reference)

set(files wavereel.1 wavereel.bash _wavereel wavereel.fish)
add_custom_command(OUTPUT ${files} COMMAND write_reference DEPENDS write_reference)
add_custom_target(reference DEPENDS ${files})
