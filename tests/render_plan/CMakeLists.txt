wavereel_tests(render_plan NO_DEVICE wavereel::render)
