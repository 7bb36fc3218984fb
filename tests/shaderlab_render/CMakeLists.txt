wavereel_tests(shaderlab_render wavereel::render wavereel::media)
