wavereel_tests(shaderlab_render wavereel::render wavereel::media)

# Again with the other rasteriser, whose kernels take some of the rounds that lavapipe allows a shader's loops.
add_test(NAME shaderlab_render_in_compute
         COMMAND shaderlab_render_tests --gtest_filter=-EachLoop.*:Loops.TheLastRoundThatFitsIsNoAlarm:GraphBlending.*)
set_tests_properties(shaderlab_render_in_compute PROPERTIES ENVIRONMENT "WAVEREEL_VALIDATE=1;TEST_IN_COMPUTE=1" TIMEOUT 1200)
