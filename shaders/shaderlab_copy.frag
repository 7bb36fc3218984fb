#version 460

// Copies a picture into a target of any size and format.
layout(constant_id = 0) const bool turnsOver = false;
layout(binding = 0) uniform sampler2D source;
layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 fragment;

void main() {
    fragment = textureLod(source, 0.5 + clip * vec2(0.5, turnsOver ? 0.5 : -0.5), 0);
}
