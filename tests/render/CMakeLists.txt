wavereel_tests(render wavereel::film wavereel::render wavereel::media rapidcheck)

# The goldens come from the hardware path, so this compares the two rasterisers on every scene.
add_test(NAME scenes_in_compute
         COMMAND wavereel test scenes examples/shaders --raster compute --report ${PROJECT_BINARY_DIR}/compute-report
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(scenes_in_compute PROPERTIES ENVIRONMENT WAVEREEL_VALIDATE=1 TIMEOUT 3000)
