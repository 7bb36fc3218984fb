#version 460

// As copy.frag, for the depths of a mirrored camera: it gives those that its lens would have without the mirror.
layout(set = 1, binding = 0) uniform sampler2D depths;
layout(set = 1, binding = 1) uniform Lens {
    vec4 plainDepth;  // Of a point in clip space.
};
layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 fragment;

void main() {
    const float depth = textureLod(depths, 0.5 + 0.5 * clip, 0).r;
    fragment = vec4(depth > 0 ? clamp(dot(plainDepth, vec4(clip.x, -clip.y, depth, 1)), 0, 1) : 0);
}
