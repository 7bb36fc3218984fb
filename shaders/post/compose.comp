#version 460

// Places a panel on the canvas, which holds sRGB values times alpha.

#include "output.h"
#include "shading/color.glsl"
#include "wipe.glsl"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1, rgba16f) uniform image2D canvas;
layout(push_constant) uniform Constants {
    ComposeBlock panel;
};
layout(constant_id = 0) const bool transparent = false;  // Otherwise the picture's alpha means nothing.

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 place = pixel + panel.origin;
    if (any(greaterThanEqual(pixel, textureSize(picture, 0))) ||
        any(greaterThanEqual(uvec2(place), imageSize(canvas)))) {
        return;
    }
    vec4 color = clamp(texelFetch(picture, pixel, 0), 0, 1);
    if (!transparent) color.a = 1;
    if (panel.isLinear != 0) color.rgb = srgbFromLinear(min(unpremultiply(color), 1)) * color.a;

    const float shown = shownPast(panel.edge, place + 0.5);
    const vec4 under = panel.isFirst != 0 ? vec4(0) : imageLoad(canvas, place);
    imageStore(canvas, place, mix(under, color, shown * panel.opacity));
}
