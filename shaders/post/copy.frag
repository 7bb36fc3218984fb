#version 460

// Spreads a picture over a target of any size and format, with its first row at the bottom of clip space.
layout(set = 1, binding = 0) uniform sampler2D source;
layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 fragment;

void main() {
    fragment = textureLod(source, 0.5 + 0.5 * clip, 0);
}
