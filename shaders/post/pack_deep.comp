#version 460
#extension GL_EXT_control_flow_attributes : require

// Four pixels a thread, as 16-bit RGB or RGBA, or as light in halves or floats.

#include "pack.glsl"

layout(local_size_x = PACK_GROUP) in;
layout(constant_id = 3) const uint channels = 3;
layout(constant_id = 4) const uint sampleBytes = 2;
layout(constant_id = 5) const bool holdsLight = false;

// Vulkan lets `packHalf2x16` round either way, so the nearest half is found first.
uvec2 halvesOf(vec4 light) {
    const vec4 nearest = uintBitsToFloat(floatBitsToUint(min(light, largestHalf)) + 0x1000u & ~0x1FFFu);
    return uvec2(packHalf2x16(nearest.rg), packHalf2x16(nearest.ba));
}

uvec4 wordsAt(ivec2 pixel) {
    if (holdsLight) {
        vec4 light = texelFetch(canvas, min(pixel, frame.size - 1), 0);
        if (!transparent) light.a = 1;
        return sampleBytes == 4 ? floatBitsToUint(light) : uvec4(halvesOf(light), 0, 0);
    }
    const vec4 color = colorAt(pixel) + vec4(vec3(ditherAt(pixel)), 0);
    const uvec4 shorts = uvec4(packUnorm2x16(color.rg), packUnorm2x16(color.ba), 0, 0);
    return transparent && shorts.y >> 16 == 0 ? uvec4(0) : shorts;
}

void main() {
    const uint thread = gl_GlobalInvocationID.x;
    if (4 * thread >= frame.pixelCount) return;
    [[unroll]] for (uint pair = 0; pair < 2; ++pair) {
        const uvec2 numbers = frame.firstPixel + 4 * thread + 2 * pair + uvec2(0, 1);
        const uvec4 left = wordsAt(ivec2(numbers.x % frame.size.x, numbers.x / frame.size.x));
        const uvec4 right = wordsAt(ivec2(numbers.y % frame.size.x, numbers.y / frame.size.x));
        const uint first = (2 * thread + pair) * channels * sampleBytes / 2;
        if (channels == 3) {
            words[first] = left.x;
            words[first + 1] = left.y & 0xFFFFu | right.x << 16;
            words[first + 2] = right.x >> 16 | right.y << 16;
        } else {
            [[unroll]] for (uint index = 0; index < sampleBytes; ++index) {
                words[first + index] = left[index];
                words[first + sampleBytes + index] = right[index];
            }
        }
    }
}
