# The OpenGL peer, built on request: cmake --build build --target harbor_gl
find_package(glm REQUIRED)
find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
if(TARGET OpenGL::OpenGL AND TARGET OpenGL::EGL)
    add_executable(harbor_gl EXCLUDE_FROM_ALL peers/harbor_gl.cpp)
    set_target_properties(harbor_gl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(harbor_gl PRIVATE OpenGL::OpenGL OpenGL::EGL glm::glm)
    wavereel_warnings(harbor_gl)
endif()
