#version 460

// URP's _CameraNormalsTexture, bottom row first.

layout(set = 1, binding = 0) uniform sampler2D depths;
layout(set = 1, binding = 1) uniform sampler2D worldNormals;
layout(location = 0) out vec4 fragment;

void main() {
    const ivec2 pixel = ivec2(gl_FragCoord.x, textureSize(depths, 0).y - gl_FragCoord.y);
    const vec3 normal = normalize(2 * texelFetch(worldNormals, pixel, 0).xyz - 1);
    fragment = vec4(texelFetch(depths, pixel, 0).r > 0 ? normal : vec3(0), 0);
}
