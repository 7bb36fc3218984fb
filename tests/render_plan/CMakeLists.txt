wavereel_tests(render_plan wavereel::render)
set_property(TEST render_plan APPEND PROPERTY ENVIRONMENT VK_DRIVER_FILES=/none)  # Planning needs no device.
