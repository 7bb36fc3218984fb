#version 460

// Screens the top of bloom's pyramid over the tone-mapped picture. That is linear in the picture, so a pixel on an edge
// stays the mean of its samples, where a sum would clip it to white. Light that is kept has no white, so there it is
// added.

#include "output.h"
#include "shading/color.glsl"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
layout(binding = 0) uniform sampler2D pyramid;
layout(binding = 1, rgba32f) uniform image2D picture;
layout(push_constant) uniform Constants {
    GlowBlock bloom;
};
layout(constant_id = 0) const bool transparent = false;
layout(constant_id = 1) const bool keepsLight = false;

vec3 screened(vec3 color, vec3 glow) {
    return color + glow - color * glow;
}

vec3 encoded(vec3 color) {
    return bloom.isLinear != 0 ? srgbFromLinear(color) : color;
}

// Editors blend sRGB values. Laid over black by one of them, this gives the opaque picture.
vec4 withGlow(vec4 color, vec3 glow) {
    const vec3 alone = encoded(glow);
    const vec4 both = mix(vec4(alone, max(alone.r, max(alone.g, alone.b))),
                          vec4(encoded(screened(unpremultiply(color), glow)), 1), color.a);
    return bloom.isLinear != 0 ? vec4(linearFromSrgb(unpremultiply(both)) * both.a, both.a) : both;
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(picture)))) return;
    const vec3 light = bloom.gain * textureLod(pyramid, (pixel + 0.5) / imageSize(picture), 0).rgb;
    const vec4 color = imageLoad(picture, pixel);
    if (keepsLight) {
        imageStore(picture, pixel, color + vec4(light, 0));
        return;
    }
    const vec3 glow = 1 - exp(-light);
    imageStore(picture, pixel, transparent ? withGlow(color, glow) : vec4(screened(color.rgb, glow), color.a));
}
