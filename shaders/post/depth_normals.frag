#version 460

// Unity's _CameraDepthNormalsTexture, bottom row first.

#include "shading/color.glsl"

layout(set = 1, binding = 0) uniform sampler2D depths;
layout(set = 1, binding = 1) uniform sampler2D worldNormals;
layout(set = 1, binding = 2) uniform Camera {
    mat4 viewFromWorld;  // Unity's view space, which looks along -Z.
    mat4 shareFromClip;  // z / w is the depth as a share of the far plane's.
};
layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 fragment;

void main() {
    const ivec2 pixel = ivec2(gl_FragCoord.x, textureSize(depths, 0).y - gl_FragCoord.y);
    const float depth = texelFetch(depths, pixel, 0).r;
    const vec3 normal = normalize(mat3(viewFromWorld) * (2 * texelFetch(worldNormals, pixel, 0).xyz - 1));
    const vec4 share = shareFromClip * vec4(clip.x, -clip.y, depth, 1);
    const vec2 digits = packTwoDigits(clamp(share.z / share.w, 0, 0.99999));
    fragment = depth > 0 ? vec4(packViewNormal(normal), digits) : vec4(0.5, 0.5, 1, 1);
    // Drivers round a half either way, and whatever faces the camera is exactly a half.
    fragment = floor(255 * fragment + 0.5) / 255;
}
