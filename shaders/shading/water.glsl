// Reading the pictures that a view draws for its mirrors, water and glass.
#ifndef WATER_GLSL
#define WATER_GLSL

#include "albedo.glsl"

// Where the view shows a point, or with w = 0 a direction. v runs upwards.
vec2 placeOf(vec4 point) {
    const vec4 clip = material.water.clipFromWorld * point;
    return 0.5 + 0.5 * clip.xy / max(clip.w, 1e-4 * length(clip.xy) + 1e-20);
}

// The depth picture has its top row first.
vec2 depthPlace(vec2 place) {
    return vec2(place.x, 1 - place.y);
}

float solidDepthAt(vec2 place) {
    return textureLod(textures[SLOT_SOLID_DEPTH], depthPlace(place), 0).r;
}

float cutDepthAt(vec2 place) {
    return textureLod(textures[SLOT_CUT], depthPlace(place), 0).r;
}

// Within a pixel of a place. It is 0 if the cut does not cover all of that.
float farthestCutAround(vec2 place, vec2 pixel) {
    vec4 farthest = vec4(1);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        const vec2 offset = vec2(corner & 1, corner >> 1) - 0.5;
        farthest = min(farthest, textureGather(textures[SLOT_CUT], depthPlace(place + offset * pixel)));
    }
    return min(min(farthest.x, farthest.y), min(farthest.z, farthest.w));
}

// As the depth pictures have it: the nearer, the greater.
float pictureDepthOf(vec3 position) {
    const vec4 clip = material.water.clipFromWorld * vec4(position, 1);
    return clip.z / clip.w;
}

float depthBehindCut(vec3 position) {
    return cutDepthAt(placeOf(vec4(position, 1))) - pictureDepthOf(position);
}

// Of a pixel's samples, since the depth test leaves the others to the part in front.
float shareBehindCut(Surface surface) {
    const vec3 position = surface.at.position;
    const float behind = depthBehindCut(position);
    if (!HAS(FLAG_MULTISAMPLED)) return behind > 0 ? 1 : 0;
    // The lesser of the steps to either side, as the other may be over the cut's outline.
    const vec2 before =
        vec2(depthBehindCut(position - surface.positionDx), depthBehindCut(position - surface.positionDy));
    const vec2 after =
        vec2(depthBehindCut(position + surface.positionDx), depthBehindCut(position + surface.positionDy));
    const vec2 steps = min(abs(before - behind), abs(after - behind));
    return clamp(0.5 + behind / max(length(steps), 1e-20), 0, 1);
}

// The point that lies at a depth, which must not be the background's 0.
vec3 pointAt(vec2 place, float depth) {
    const vec4 point = material.water.worldFromClip * vec4(2 * place - 1, depth, 1);
    return point.xyz / point.w;
}

// The `index`th of `count` points that fill the unit disc evenly (Vogel, 1979).
vec2 inDisc(int index, int count) {
    const float goldenAngle = 2.39996323;
    return sqrt((index + 0.5) / count) * vec2(cos(goldenAngle * index), sin(goldenAngle * index));
}

// Two unit vectors at right angles to a third, the first as near to `along` as it can be.
mat2x3 axesAround(vec3 unit, vec3 along) {
    const vec3 side = cross(unit, along);
    const vec3 across = normalize(dot(side, side) > 1e-8 ? side : cross(unit, unit.zxy * vec3(1, -2, 3)));
    return mat2x3(cross(across, unit), across);
}

// How a blur gathers a picture: within an ellipse, from taps whose texels are about as wide as their gaps.
struct Blur {
    mat2 radii;
    int taps;
    float level;
};

Blur blurOf(mat2 radii, vec2 size) {
    const int mostTaps = 16;
    const vec2 pixels = vec2(length(radii[0] * size), length(radii[1] * size));
    const float longest = max(pixels.x, pixels.y);
    if (longest < 0.3) return Blur(mat2(0), 1, 0);
    const float gap = max(2 * sqrt(pixels.x * pixels.y / mostTaps), 3 * longest / mostTaps);
    return Blur(radii, mostTaps, log2(max(gap, 1)));
}

// A tap's offset, and its weight.
vec3 tapOf(Blur blur, int index) {
    const vec2 point = inDisc(index / 2, (blur.taps + 1) / 2) * (index % 2 == 0 ? 1 : -1);
    return vec3(blur.radii * point, exp2(-3 * dot(point, point)));
}

#endif
