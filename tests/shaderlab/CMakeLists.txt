wavereel_tests(shaderlab wavereel::shaderlab)
