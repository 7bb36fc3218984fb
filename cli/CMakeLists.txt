find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(wavereel ${sources})
set_target_properties(wavereel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(wavereel PRIVATE
    wavereel::regression wavereel::job wavereel::scene wavereel::assets CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(wavereel PRIVATE WAVEREEL_VERSION="${PROJECT_VERSION}")
wavereel_warnings(wavereel)

# CLI11 takes far longer to optimise than to run.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
