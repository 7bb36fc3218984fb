// A gradient or an environment image, as a background and as light.
#ifndef SKY_GLSL
#define SKY_GLSL

#include "panorama.glsl"
#include "variant.glsl"
#include "view.glsl"

vec2 skyUv(vec3 direction) {
    const vec2 turned = mat2(view.skyTurn, -view.skyTurn.y, view.skyTurn.x) * direction.xz;
    // atan(0, 0) is undefined.
    const float around = dot(turned, turned) > 1e-12 ? atan(turned.x, turned.y) : 0;
    return 0.5 + vec2(0.5 * around, asin(clamp(direction.y, -1, 1))) / pi;
}

// `blur` runs from the gradient itself to what a matt surface gathers of it.
vec3 gradientSky(float height, float blur) {
    const vec2 sides = vec2(-height, height);
    const vec2 nearHorizon = 1 - max(sides, 0);
    const vec2 sharp = 1 - nearHorizon * nearHorizon * nearHorizon;
    // A hemisphere's cosine-weighted mean of that curve is 0.9 facing a pole, and 0.33 facing the horizon.
    const vec2 gathered = 0.33 + 0.45 * sides + 0.12 * sides * sides;
    const vec2 weights = mix(sharp, gathered, blur);
    return view.skyColors[1].rgb * (1 - weights.x - weights.y) + view.skyColors[0].rgb * weights.x +
           view.skyColors[2].rgb * weights.y;
}

// What a surface of that roughness reflects from around a unit direction; roughness 1 is the cosine lobe.
vec3 skyLight(vec3 direction, float roughness) {
    if (skyKind == SKY_GRADIENT) return gradientSky(direction.y, roughness * roughness);
    const vec2 uv = skyUv(direction);
    const float layer = clamp(5 * roughness - 2, 0, BLURRED_SKIES - 1);
    const vec3 blurred = mix(textureLod(blurredSky, vec3(uv, floor(layer)), 0).rgb,
                             textureLod(blurredSky, vec3(uv, ceil(layer)), 0).rgb, fract(layer));
    // Smoother surfaces make do with the level whose texels are as wide as their lobe, about 2 roughness^2 radians.
    const float level = max(log2(max(roughness * roughness * view.skyTexelsAround / pi, 1)), view.skyLevel);
    return mix(textureLod(sky, uv, level).rgb, blurred, smoothstep(0.25, 0.4, roughness)) * view.skyColors[0].rgb;
}

vec3 sharpSky(vec3 direction, float level) {
    if (skyKind == SKY_GRADIENT) return gradientSky(direction.y, 0);
    return textureLod(sky, skyUv(direction), level).rgb * view.skyColors[0].rgb;
}

vec4 background(vec2 clip) {
    const vec3 direction = normalize((view.skyFromClip * vec4(clip, 1, 0)).xyz);
    const vec3 color = sharpSky(direction, view.skyLevel);
    return vec4(HAS(FLAG_UNCLAMPED) ? min(color, 6e4) : min(color, 1), 1);
}

#endif
