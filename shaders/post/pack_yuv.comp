#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_8bit_storage : require

// Eight by two pixels a thread, into planar 4:2:0: BT.709, limited range, in 8 or 10 bits.

#include "pack.glsl"

layout(local_size_x = 32, local_size_y = 2) in;
layout(binding = 1) writeonly buffer Bytes {
    uint8_t bytes[];
};
layout(constant_id = 3) const bool wholeWords = false;  // The width is a multiple of eight.

void storeTenBits(uint first, int count, vec4 samples) {
    const uvec4 values = uvec4(clamp(samples, 0, 1) * levels + 0.5);
    if (wholeWords) {
        words[first / 2] = values.x | values.y << 16;
        words[first / 2 + 1] = values.z | values.w << 16;
        return;
    }
    for (int index = 0; index < count; ++index) {
        bytes[2 * (first + index)] = uint8_t(values[index] & 0xFFu);
        bytes[2 * (first + index) + 1] = uint8_t(values[index] >> 8);
    }
}

// Four samples of a plane's row, as far as they lie within it.
void store(uint plane, int width, ivec2 place, vec4 samples) {
    const uint first = plane + place.y * width + place.x;
    if (levels > 255) {
        storeTenBits(first, min(4, width - place.x), samples);
        return;
    }
    const uint word = packUnorm4x8(samples);
    if (wholeWords) {
        words[first / 4] = word;
        return;
    }
    for (int index = 0; index < min(4, width - place.x); ++index) {
        bytes[first + index] = uint8_t(word >> 8 * index & 0xFFu);
    }
}

// Video has no alpha here: what is see-through lies over black.
vec3 overBlack(ivec2 pixel) {
    return texelFetch(canvas, min(pixel, frame.size - 1), 0).rgb;
}

void main() {
    const ivec2 size = frame.size + frame.size % 2;
    const ivec2 corner = ivec2(gl_GlobalInvocationID.xy) * ivec2(8, 2);
    if (any(greaterThanEqual(corner, size))) return;

    vec3 columns[9] = {vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0)};
    [[unroll]] for (int y = 0; y < 2; ++y) {
        columns[0] += overBlack(ivec2(max(corner.x - 1, 0), corner.y + y));
        [[unroll]] for (int x = 0; x < 8; x += 4) {
            vec4 luma;
            [[unroll]] for (int index = 0; index < 4; ++index) {
                const ivec2 pixel = corner + ivec2(x + index, y);
                const vec3 color = overBlack(pixel);
                columns[x + index + 1] += color;
                luma[index] = (16 + 219 * luminance(color)) / 255 + ditherAt(pixel);
            }
            store(0, size.x, corner + ivec2(x, y), luma);
        }
    }

    // Chroma is sited on even columns, between two rows.
    vec4 blue;
    vec4 red;
    [[unroll]] for (int index = 0; index < 4; ++index) {
        const vec3 color = (columns[2 * index] + 2 * columns[2 * index + 1] + columns[2 * index + 2]) / 8;
        const float offset = 128.0 / 255 + ditherAt(corner / 2 + ivec2(index, 0));
        blue[index] = offset + (color.b - luminance(color)) * (224.0 / 255 / 1.8556);
        red[index] = offset + (color.r - luminance(color)) * (224.0 / 255 / 1.5748);
    }
    const uint lumaCount = size.x * size.y;
    store(lumaCount, size.x / 2, corner / 2, blue);
    store(lumaCount + lumaCount / 4, size.x / 2, corner / 2, red);
}
