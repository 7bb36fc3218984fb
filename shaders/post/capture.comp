#version 460

// Copies what a magnifier enlarges from the canvas, as the bytes that a file would get. Outside the frame it is clear.

#include "canvas.glsl"
#include "marks.h"
#include "output.h"
#include "wipe.glsl"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
layout(binding = 0) uniform sampler2D canvas;
layout(binding = 1, rgba8) uniform writeonly image2D captured;
layout(push_constant) uniform Constants {
    CaptureBlock panel;
};

void main() {
    const ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, imageSize(captured)))) return;
    const ivec2 pixel = panel.source + cell;
    const bool isCovered = all(greaterThanEqual(pixel, panel.low)) && all(lessThan(pixel, panel.high)) &&
                           shownPast(panel.edge, pixel + 0.5) > 0;
    if (!isCovered && panel.isFirst == 0) return;

    const ivec2 inFrame = clamp(pixel, ivec2(0), textureSize(canvas, 0) - 1);
    const vec4 stored = texelFetch(canvas, inFrame, 0);
    vec3 color = panel.transparent != 0 ? unpremultiply(stored) : stored.rgb;
    if (holdsLight) color = srgbFromLinear(min(color, 1));
    imageStore(captured, cell, inFrame == pixel ? unpackUnorm4x8(packUnorm4x8(vec4(color, 1))) : vec4(0));
}
