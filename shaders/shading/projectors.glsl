// What projectors paint on a point.
#ifndef PROJECTORS_GLSL
#define PROJECTORS_GLSL

#include "variant.glsl"
#include "view.glsl"

#include "shadows.glsl"

// Not every device can index an array of samplers with a variable.
vec4 cookieTexel(uint index, vec2 uv, vec2 dx, vec2 dy) {
    if (index == 0) return textureGrad(cookies[0], uv, dx, dy);
    if (index == 1) return textureGrad(cookies[1], uv, dx, dy);
    if (index == 2) return textureGrad(cookies[2], uv, dx, dy);
    if (index == 3) return textureGrad(cookies[3], uv, dx, dy);
    if (index == 4) return textureGrad(cookies[4], uv, dx, dy);
    if (index == 5) return textureGrad(cookies[5], uv, dx, dy);
    if (index == 6) return textureGrad(cookies[6], uv, dx, dy);
    return textureGrad(cookies[7], uv, dx, dy);
}

// Eight taps over the pixel, and over a texel or two where that is larger.
float silhouetteAt(TileBlock tile, vec2 uv, vec2 dx, vec2 dy) {
    const vec4 window = tile.window;
    const MapPoint farPlane = MapPoint(mix(window.xw, window.zy, uv), 0, vec2(0), 0);
    const vec2 texels = window.zy - window.xw;
    float open = 0;
    for (int tap = 0; tap < 8; ++tap) {
        const vec2 place = (vec2(tap, 3 * tap % 8) - 3.5) / 8;
        open += filterHard(tile, farPlane, farPlane.texel + (dx * place.x + dy * place.y) * texels + 2 * place.yx);
    }
    return 1 - open / 8;
}

// Premultiplied. A blob or a silhouette is black where it darkens, and white where it adds light.
vec4 cookieAt(uint index, uint kind, vec2 uv, vec2 dx, vec2 dy) {
    if ((kind & COOKIE_MASK) == COOKIE_IMAGE) return cookieTexel(index, uv, dx, dy);
    const float alpha = (kind & COOKIE_MASK) == COOKIE_BLOB
                            ? 1 - smoothstep(0.25, 1.0, length(2 * uv - 1))
                            : silhouetteAt(view.tiles[view.projectors[index].silhouetteTile], uv, dx, dy);
    return vec4(vec3((kind & PROJECTOR_ADDITIVE) != 0 ? alpha : 0), alpha);
}

float falloffStep(uint index, uint step) {
    return unpackUnorm4x8(view.projectors[index].falloff[step / 16][step / 4 % 4])[step % 4];
}

float falloffAt(uint index, uint kind, float reach) {
    if ((kind & PROJECTOR_FALLOFF_IMAGE) == 0) return 1 + view.projectors[index].falloffSlope * reach;
    const float place = clamp(reach * FALLOFF_STEPS - 0.5, 0, FALLOFF_STEPS - 1);
    return mix(falloffStep(index, uint(place)), falloffStep(index, uint(ceil(place))), fract(place));
}

// The surface's colour becomes colour x `scale` + `added`.
struct Paint {
    vec3 scale;
    vec3 added;
};

void project(inout Paint paint, uint index, vec3 position, vec3 dx, vec3 dy, vec3 normal) {
    const uint kind = projectorKinds >> 4 * index & 15u;
    const mat4 cookieFromWorld = view.projectors[index].cookieFromWorld;
    const vec4 projected = cookieFromWorld * vec4(position, 1);
    const vec2 uv = projected.xy / projected.w;
    const float reach = dot(view.projectors[index].reach, vec4(position, 1));
    const bool occluded = BIT(occludedProjectors, index);
    // A surface that lies in the near or far plane is not to flicker with rounding.
    const float start = (occluded ? view.projectors[index].casterReach : 0) - 1e-5;
    if (!(reach >= start && reach <= 1 + 1e-5) || uv != clamp(uv, 0, 1)) return;

    // Past 70 degrees the cookie would smear into streaks, so it fades.
    const vec4 source = view.projectors[index].source;
    float amount = smoothstep(0.05, 0.35, dot(normal, towards(source, position)));
    amount *= view.projectors[index].strength * falloffAt(index, kind, clamp(reach, 0, 1));
    if (occluded) {
        const TileBlock tile = view.tiles[view.projectors[index].occlusionTile];
        const Lookup lookup = Lookup(position, cross(dx, dy), normal, -towards(source, position), dx, dy);
        const Wall wall = wallBy(tile, source.w != 0, lookup);
        const MapPoint located = locateOutside(tile, source.w != 0, lookup, wall);
        amount *= wall.hides ? 0 : filterHard(tile, located, located.texel);
    }

    const vec4 changeX = cookieFromWorld * vec4(dx, 0);
    const vec4 changeY = cookieFromWorld * vec4(dy, 0);
    const vec4 cookie = amount * cookieAt(index, kind, uv, (changeX.xy - uv * changeX.w) / projected.w,
                                          (changeY.xy - uv * changeY.w) / projected.w);
    if ((kind & PROJECTOR_ADDITIVE) != 0) {
        paint.added += cookie.rgb * view.projectors[index].color;
    } else {
        paint.scale *= max(1 - cookie.a + cookie.rgb, 0);
    }
}

// `dx` and `dy` lead to the next pixels' points; `normal` is of unit length, on the viewer's side.
Paint paintOf(vec3 position, vec3 dx, vec3 dy, vec3 normal) {
    Paint paint = Paint(vec3(1), vec3(0));
    if (projectors == 0) return paint;
    [[unroll]] for (uint index = 0; index < MAX_PROJECTORS; ++index) {
        if (BIT(projectors, index)) project(paint, index, position, dx, dy, normal);
    }
    return paint;
}

#endif
