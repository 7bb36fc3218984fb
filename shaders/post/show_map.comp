#version 460
#extension GL_EXT_control_flow_attributes : require

// Shows a light's depth maps side by side, or a projector's cookie.

#include "output.h"
#include "shading/projectors.glsl"

layout(local_size_x = IMAGE_GROUP, local_size_y = IMAGE_GROUP) in;
#ifdef DEEP
layout(set = 1, binding = 0, rgba32f) uniform writeonly image2D picture;
#else
layout(set = 1, binding = 0, rgba8) uniform writeonly image2D picture;
#endif
layout(push_constant) uniform Constants {
    ShowMapBlock shown;
};

// Near is black and far is white, evenly in distance.
vec3 showDepth(int index, vec2 uv) {
    const TileBlock tile = view.tiles[index];
    const float stored = texelFetch(maps, ivec3(mix(tile.window.xy, tile.window.zw, uv), tile.page), 0).r;
    const float depth = tile.near > 0 ? min(tile.near / max(stored, 1e-20) / tile.far, 1) : 1 - stored;
    if (shown.packsDepth == 0) return vec3(depth);
    return stored == 0 ? vec3(1) : packFourDigits(min(depth, 0.9999999)).rgb;
}

vec3 showCookie(vec2 uv, float side) {
    const vec4 cookie =
        cookieAt(shown.subject, shown.projectorKind, vec2(uv.x, 1 - uv.y), vec2(1 / side, 0), vec2(0, 1 / side));
    if ((shown.projectorKind & PROJECTOR_ADDITIVE) != 0) return cookie.rgb * view.projectors[shown.subject].color;
    return 1 - cookie.a + cookie.rgb;
}

// The grid of `count` squares that makes them largest.
ivec2 gridFor(int count, vec2 size, out float side) {
    ivec2 best = ivec2(1);
    side = 0;
    for (int columns = 1; columns <= count; ++columns) {
        const ivec2 grid = ivec2(columns, (count + columns - 1) / columns);
        const float fitted = min(size.x / grid.x, size.y / grid.y);
        if (fitted > side) best = grid;
        side = max(side, fitted);
    }
    return best;
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    const ivec2 size = imageSize(picture);
    if (any(greaterThanEqual(pixel, size))) return;

    const int count = shown.showsCookie != 0 ? 1 : view.lights[shown.subject].tileCount;
    float side;
    const ivec2 grid = gridFor(count, size, side);
    const vec2 place = (pixel + 0.5 - 0.5 * (size - grid * side)) / side;
    const int cell = int(place.y) * grid.x + int(place.x);
    const bool onRule = any(lessThan(fract(place) * side, min(floor(place), 1)));

    vec3 color = vec3(0);
    if (all(greaterThanEqual(place, vec2(0))) && all(lessThan(place, grid)) && cell < count && !onRule) {
        color = shown.showsCookie != 0 ? showCookie(place, side)
                                       : showDepth(view.lights[shown.subject].firstTile + cell, fract(place));
    }
    imageStore(picture, pixel, vec4(clamp(color, 0, 1), 1));
}
