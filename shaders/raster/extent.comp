#version 460

// One workgroup: finds how much of the target ordered.comp has to cover. The host cannot know that of a vertex stage.

#include "boxes.glsl"

layout(local_size_x = SCAN_GROUP) in;

void main() {
    ivec4 box = noBox;
    for (uint run = gl_LocalInvocationIndex; run < runCount(); run += SCAN_GROUP)
        box = unionOf(box, unpackBox(RUN_BOX(run)));
    box = unionOfGroup(box);
    if (gl_LocalInvocationIndex > 0) return;
    box.xy -= box.xy % ORDERED_SIDE;
    extent = packBox(box);
    extentGroups = uvec4(max(box.zw - box.xy + ORDERED_SIDE, 0) / ORDERED_SIDE, 1, 0);
}
