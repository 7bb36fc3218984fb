#version 460

// One level of the cube that ShaderLab knows as unity_SpecCube0: a panorama, as a surface of some roughness reflects
// it.

#include "output.h"
#include "shading/sky.glsl"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
layout(set = 1, binding = 0) writeonly buffer Texels {
    uvec2 texels[];  // Four half floats each, face after face.
};
layout(push_constant) uniform Constants {
    uint side;
    float roughness;
};

void main() {
    const uvec2 id = gl_GlobalInvocationID.xy;
    if (id.x >= side || id.y >= 6 * side) return;
    const vec2 at = 2 * (vec2(id % side) + 0.5) / side - 1;
    const vec3 directions[] = {{1, -at.y, -at.x}, {-1, -at.y, at.x}, {at.x, 1, at.y},
                               {at.x, -1, -at.y}, {at.x, -at.y, 1},  {-at.x, -at.y, -1}};
    const vec3 light = min(skyLight(normalize(directions[id.y / side]), roughness), 6e4);
    texels[id.y * side + id.x] = uvec2(packHalf2x16(light.rg), packHalf2x16(vec2(light.b, 1)));
}
