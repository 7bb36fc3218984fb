#version 460

// Places a panel on the canvas, which holds sRGB values times alpha, or else linear light.

#include "output.h"
#include "shading/color.glsl"
#include "wipe.glsl"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
layout(binding = 0) uniform sampler2D picture;
#ifdef DEEP
layout(binding = 1, rgba32f) uniform image2D canvas;
#else
layout(binding = 1, rgba16f) uniform image2D canvas;
#endif
layout(push_constant) uniform Constants {
    ComposeBlock panel;
};
layout(constant_id = 0) const bool transparent = false;  // Otherwise the picture's alpha means nothing.
layout(constant_id = 1) const bool holdsLight = false;

vec4 asSrgb(vec4 color) {
    color = clamp(color, 0, 1);
    if (!transparent) color.a = 1;
    if (panel.isLinear != 0) color.rgb = srgbFromLinear(min(unpremultiply(color), 1)) * color.a;
    return color;
}

vec4 asLight(vec4 color) {
    color = max(madeFinite(color), 0);
    color.a = transparent ? min(color.a, 1) : 1;
    return panel.isLinear != 0 ? color : madeFinite(lightFromSrgb(color));
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 place = pixel + panel.origin;
    if (any(greaterThanEqual(pixel, textureSize(picture, 0))) ||
        any(greaterThanEqual(uvec2(place), imageSize(canvas)))) {
        return;
    }
    const vec4 drawn = texelFetch(picture, pixel, 0);
    const vec4 color = holdsLight ? asLight(drawn) : asSrgb(drawn);
    const float shown = shownPast(panel.edge, place + 0.5);
    const vec4 under = panel.isFirst != 0 ? vec4(0) : imageLoad(canvas, place);
    const float share = shown * panel.opacity;
    // A device may mix by way of the difference, which loses dim light beside bright.
    imageStore(canvas, place, holdsLight ? under * (1 - share) + color * share : mix(under, color, share));
}
