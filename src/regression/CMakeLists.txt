wavereel_module(regression
    PUBLIC wavereel::core wavereel::assets wavereel::job wavereel::render
    PRIVATE wavereel::film wavereel::media wavereel::scene nlohmann_json::nlohmann_json)
file(GLOB page CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} page/*)
wavereel_embed(wavereel_regression reportPageFiles ${page})

# At -O2, g++ 12 vectorises no loop of unknown length.
set_source_files_properties(comparison/comparison.cpp comparison/neighborhoods.cpp comparison/sum_grid.cpp PROPERTIES
    COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
