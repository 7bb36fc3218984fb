#version 460

// One step down or up bloom's pyramid. Both filters give each texel of the source the same total weight wherever it
// lies, so a small light's glow stays the same as it moves.

#include "output.h"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba16f) uniform image2D target;
layout(push_constant) uniform Constants {
    BloomBlock level;
};
layout(constant_id = 0) const uint direction = BLOOM_SHRINK;

// The area of a tent of radius 1 up to x, less a half.
float tentUpTo(float x) {
    const float held = clamp(x, -1, 1);
    return held - 0.5 * held * abs(held);
}

// A tent of one target texel's radius, integrated over each source texel. Past its edges the source is mirrored.
vec3 shrunk(ivec2 texel) {
    const ivec2 size = textureSize(source, 0);
    const vec2 radius = vec2(size) / imageSize(target);
    const vec2 center = (texel + 0.5) * radius;
    const ivec2 first = ivec2(floor(center - radius));
    const ivec2 end = ivec2(ceil(center + radius));
    const vec2 pace = 1 / radius;
    vec3 sum = vec3(0);
    for (int y = first.y; y < end.y; ++y) {
        vec3 row = vec3(0);
        for (int x = first.x; x < end.x; ++x) {
            const ivec2 mirrored = min(max(ivec2(x, y), -1 - ivec2(x, y)), 2 * size - 1 - ivec2(x, y));
            const float weight = tentUpTo((x + 1 - center.x) * pace.x) - tentUpTo((x - center.x) * pace.x);
            row += weight * texelFetch(source, clamp(mirrored, ivec2(0), size - 1), 0).rgb;
        }
        sum += row * (tentUpTo((y + 1 - center.y) * pace.y) - tentUpTo((y - center.y) * pace.y));
    }
    return sum;
}

// A cubic B-spline, as four linear lookups (Sigg and Hadwiger, GPU Gems 2, chapter 20).
vec3 grown(ivec2 texel) {
    const vec2 size = textureSize(source, 0);
    const vec2 place = (texel + 0.5) * size / imageSize(target) - 0.5;
    const vec2 t = fract(place);
    const vec2 s = 1 - t;
    const vec2 upper = (1 + t * (3 + t * (3 - 2 * t))) / 6;  // The weight of the two texels past the place.
    const vec2 low = (floor(place) + 0.5 - s * s * s / (6 * (1 - upper))) / size;
    const vec2 high = (floor(place) + 1.5 + t * t * t / (6 * upper)) / size;
    return mix(mix(textureLod(source, low, 0), textureLod(source, vec2(high.x, low.y), 0), upper.x),
               mix(textureLod(source, vec2(low.x, high.y), 0), textureLod(source, high, 0), upper.x), upper.y)
        .rgb;
}

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(target)))) return;
    const vec3 light = direction == BLOOM_SHRINK
                           ? shrunk(texel)
                           : level.ownWeight * imageLoad(target, texel).rgb + level.weight * grown(texel);
    imageStore(target, texel, vec4(light, 0));
}
