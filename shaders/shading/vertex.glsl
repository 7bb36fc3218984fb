// What built-in materials do to a vertex. Colour, shadow and silhouette passes all run this, in both rasterisers.
#ifndef VERTEX_GLSL
#define VERTEX_GLSL

#include "color.glsl"
#include "material.glsl"

struct Vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec4 uvs;  // Both sets.
    vec4 color;
    float height;  // Displaced y in model space.
};

// Moves a rest position by every wave. `jacobian` is the derivative of that map.
vec3 displace(vec3 rest, out mat3 jacobian) {
    vec3 position = rest;
    jacobian = mat3(1);
    [[unroll]] for (uint index = 0; index < waveCount; ++index) {
        const WaveBlock wave = material.waves[index];
        const uint type = waveTypes >> 2 * index & 3u;
        vec3 gradient = wave.gradient;
        float angle = dot(gradient, rest) + wave.phase;
        if (type == WAVE_RADIAL) {
            const vec3 outwards = rest - wave.sway - wave.gradient * dot(rest - wave.sway, wave.gradient);
            const float radius = length(outwards);
            gradient = -wave.frequency * outwards / max(radius, 1e-20);
            angle = wave.phase - wave.frequency * radius;
        }
        const vec3 sway = type == WAVE_GERSTNER ? wave.sway : vec3(0);
        const float sine = sin(angle);
        const float cosine = cos(angle);
        position += wave.rise * sine + sway * cosine;
        jacobian += outerProduct(wave.rise * cosine - sway * sine, gradient);
    }
    return position;
}

// The inverse transpose times the determinant: it carries normals, and exists for a flattening map too.
mat3 cofactors(mat3 m) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

vec3 unitOrUp(vec3 v) {
    const float squared = dot(v, v);
    return squared > 1e-36 ? v * inversesqrt(squared) : vec3(0, 1, 0);
}

vec4 tangentPlaneOf(Vertex vertex) {
    return vec4(vertex.normal, -dot(vertex.normal, vertex.position));
}

// In model space, so the result is the same for every copy.
Vertex applyWaves(Vertex vertex) {
    if (waveCount == 0) return vertex;
    mat3 jacobian;
    vertex.position = displace(vertex.position, jacobian);
    vertex.normal = cofactors(jacobian) * vertex.normal;
    vertex.tangent.xyz = jacobian * vertex.tangent.xyz;
    return vertex;
}

// From model space to the world. `rows` are the first three of the copy's worldFromObject.
Vertex placeVertex(Vertex vertex, mat3x4 rows) {
    const mat3 linear = transpose(mat3(rows));
    const float handedness = determinant(linear) < 0 ? -1 : 1;
    vertex.height = vertex.position.y;
    vertex.position = vec4(vertex.position, 1) * rows;
    vertex.normal = unitOrUp(cofactors(linear) * vertex.normal) * handedness;
    vertex.tangent = vec4(unitOrUp(linear * vertex.tangent.xyz), vertex.tangent.w * handedness);
    if (HAS(FLAG_LINEAR)) vertex.color.rgb = linearFromSrgb(vertex.color.rgb);
    return vertex;
}

#endif
