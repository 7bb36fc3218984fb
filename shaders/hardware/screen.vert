#version 460

// One triangle that covers the target, at the far plane.
layout(location = 0) out vec2 clip;

void main() {
    clip = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1;
    gl_Position = vec4(clip, 0, 1);
}
