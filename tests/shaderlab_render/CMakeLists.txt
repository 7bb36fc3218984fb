wavereel_tests(shaderlab_render wavereel::render wavereel::media)

# Again with the other rasteriser, whose kernels take some of the rounds that lavapipe allows a shader's loops. The tables
# of which shader blends how are left out: each row takes seconds to compile, and State.* checks every factor.
set(not_in_compute EachLoop.* Loops.TheLastRoundThatFitsIsNoAlarm GraphBlending.* StockBlending.*)
list(JOIN not_in_compute : not_in_compute)
add_test(NAME shaderlab_render_in_compute COMMAND shaderlab_render_tests --gtest_filter=-${not_in_compute})
set_tests_properties(shaderlab_render_in_compute PROPERTIES ENVIRONMENT "WAVEREEL_VALIDATE=1;TEST_IN_COMPUTE=1" TIMEOUT 3000)
