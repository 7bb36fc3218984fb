#version 460
#extension GL_EXT_control_flow_attributes : require

// Four pixels a thread, into three words of RGB or four of RGBA.

#include "pack.glsl"

layout(local_size_x = PACK_GROUP) in;
layout(constant_id = 3) const uint channels = 3;

void main() {
    const uint thread = gl_GlobalInvocationID.x;
    if (4 * thread >= frame.pixelCount) return;
    const uint first = frame.firstPixel + 4 * thread;
    ivec2 pixel = ivec2(first % frame.size.x, first / frame.size.x);
    uvec4 p;
    [[unroll]] for (int index = 0; index < 4; ++index) {
        p[index] = packUnorm4x8(colorAt(pixel) + vec4(vec3(ditherAt(pixel)), 0));
        if (transparent && p[index] >> 24 == 0) p[index] = 0;
        pixel = pixel.x + 1 < frame.size.x ? ivec2(pixel.x + 1, pixel.y) : ivec2(0, pixel.y + 1);
    }
    if (channels == 3) p.xyz = (p.xyz & 0xFFFFFFu) >> uvec3(0, 8, 16) | p.yzw << uvec3(24, 16, 8);
    [[unroll]] for (uint index = 0; index < channels; ++index)
        words[channels * thread + index] = p[index];
}
