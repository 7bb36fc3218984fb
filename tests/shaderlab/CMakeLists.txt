wavereel_tests(shaderlab NO_DEVICE wavereel::shaderlab)
