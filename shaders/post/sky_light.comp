#version 460

// Makes the panoramas that shading/sky.glsl reads out of six views or a cube, one picture at a time. All have
// their bottom row first.

#include "output.h"
#include "shading/panorama.glsl"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
// Along +X, -X, +Y, -Y, +Z and -Z, as render/plan/shader_sky.cpp turns them.
layout(binding = 0) uniform sampler2D faces[6];
layout(binding = 1) readonly buffer Source {
    uvec2 source[];  // Four half floats each.
};
layout(binding = 2) writeonly buffer Target {
    uvec2 target[];
};
layout(binding = 3) uniform samplerCube cube;
layout(push_constant) uniform Constants {
    SkyLightBlock job;
};

vec3 sourceAt(ivec2 texel, int width) {
    const uvec2 bits = source[texel.y * width + texel.x];
    return vec3(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y).x);
}

vec3 faceAt(sampler2D face, vec3 forward, vec3 direction) {
    const vec3 up = forward.y == 0 ? vec3(0, 1, 0) : vec3(0, 0, 1);
    const vec2 at =
        vec2(dot(direction, cross(up, forward)), job.upwards * dot(direction, up)) / dot(direction, forward);
    return textureLod(face, 0.5 + 0.5 * at, 0).rgb;
}

vec3 unwrapped(vec3 d) {
    const vec3 reach = abs(d);
    if (reach.x >= reach.y && reach.x >= reach.z)
        return d.x > 0 ? faceAt(faces[0], vec3(1, 0, 0), d) : faceAt(faces[1], vec3(-1, 0, 0), d);
    if (reach.y >= reach.z) return d.y > 0 ? faceAt(faces[2], vec3(0, 1, 0), d) : faceAt(faces[3], vec3(0, -1, 0), d);
    return d.z > 0 ? faceAt(faces[4], vec3(0, 0, 1), d) : faceAt(faces[5], vec3(0, 0, -1), d);
}

vec3 halved(ivec2 texel) {
    vec3 sum = vec3(0);
    for (int part = 0; part < 4; ++part) sum += sourceAt(2 * texel + ivec2(part % 2, part / 2), 2 * job.width);
    return sum / 4;
}

// With the lobe of `blurred` in render/resources/environment.cpp.
vec3 blurred(vec3 direction) {
    vec4 sum = vec4(0);
    for (int index = 0; index < job.width * job.width / 2; ++index) {
        const ivec2 texel = ivec2(index % job.width, index / job.width);
        const vec3 other = panoramaDirection(texel, job.width);
        const float cosine = max(dot(direction, other), 0);
        const float lobe = 1 - (1 + cosine) / 2 * (1 - pow(job.roughness, 4));
        sum += cosine * length(other.xz) / (lobe * lobe) * vec4(sourceAt(texel, job.width), 1);
    }
    return sum.rgb / sum.a;
}

layout(constant_id = 0) const uint step = 0;

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.x >= job.width || texel.y >= job.width / 2) return;
    vec3 light;
    if (step == SKY_LIGHT_UNWRAP) light = max(unwrapped(panoramaDirection(texel, job.width)), 0);
    if (step == SKY_LIGHT_UNWRAP_CUBE) light = textureLod(cube, panoramaDirection(texel, job.width), job.level).rgb;
    if (step == SKY_LIGHT_HALVE) light = halved(texel);
    if (step == SKY_LIGHT_BLUR) light = blurred(panoramaDirection(texel, job.width));
    target[(job.layer * job.width / 2 + texel.y) * job.width + texel.x] =
        uvec2(packHalf2x16(light.rg), packHalf2x16(vec2(light.b, 1)));
}
