find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(wavereel_cli STATIC ${sources})
target_include_directories(wavereel_cli PUBLIC .)
target_link_libraries(wavereel_cli
    PUBLIC wavereel::regression wavereel::job
    PRIVATE wavereel::scene wavereel::assets CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(wavereel_cli PUBLIC WAVEREEL_VERSION="${PROJECT_VERSION}")
wavereel_warnings(wavereel_cli)

# CLI11 takes far longer to optimise than to run.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(wavereel main.cpp)
set_target_properties(wavereel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(wavereel PRIVATE wavereel_cli)
wavereel_warnings(wavereel)

add_subdirectory(reference)
add_dependencies(wavereel reference)  # So that building the program alone is enough to install it.
