// The one surface function of built-in materials, for both rasterisers.
#ifndef SHADE_GLSL
#define SHADE_GLSL

#include "foam.glsl"
#include "fog.glsl"
#include "lighting.glsl"
#include "projectors.glsl"

// A hue for each cascade of the inspected light.
vec3 cascadeTint(vec3 position) {
    const LightBlock sun = view.lights[view.inspectedLight];
    vec3 tint = vec3(0);
    float unserved = 1;
    for (int cascade = 0; cascade < sun.tileCount; ++cascade) {
        const float share = unserved * cascadeShare(view.tiles[sun.firstTile + cascade], position, viewDepth(position));
        tint += share * (0.62 + 0.38 * cos(1.9 * cascade - vec3(0, 2.094, 4.189)));
        unserved -= share;
    }
    return tint + unserved;
}

vec3 inspected(Surface surface, vec3 normal, vec3 color) {
    const vec3 position = surface.at.position;
    if (inspect == INSPECT_DEPTH) return vec3((viewDepth(position) - view.inspectedDepths.x) * view.inspectedDepths.y);
    if (inspect == INSPECT_NORMALS) return 0.5 + 0.5 * normal;
    if (inspect == INSPECT_CASCADES) return cascadeTint(position) * (0.15 + 0.85 * luminance(color));
    if (inspect == INSPECT_WIRES) return vec3(0.75, 0.88, 1);
    return vec3(0.13, 0.15, 0.19) + 0.16 * abs(dot(normal, towards(view.eye, position)));  // Under the wires.
}

// The fragment as the blend mode wants it: premultiplied, or for `multiply` the factor.
vec4 shade(Surface surface, vec4 albedo) {
    if (shading == SHADING_TINT) return vec4(bedTintUnder(surface), 1);
    if (shading == SHADING_MURK) return murkOver(surface, albedo.a);
    const float shown = HAS(FLAG_CUT) ? shareBehindCut(surface) : 1;
    if (shown == 0) return vec4(blend == BLEND_MULTIPLY ? 1 : 0);
    const vec3 normal = unitOrUp(surface.at.normal) * (surface.front ? 1 : -1);
    const float foam = HAS(FLAG_FOAM) ? foamAt(surface) : 0;
    if (HAS(FLAG_FOAM)) albedo.a = mix(albedo.a, 1, foam);
    Borrowed borrowed;
    vec3 color = light(surface, albedo.rgb, normal, foam, borrowed);
    const Paint paint = paintOf(surface.at.position, surface.positionDx, surface.positionDy, normal);
    color = color * paint.scale + paint.added;
    if (inspect != INSPECT_NONE) return vec4(clamp(inspected(surface, normal, color), 0, 1), 1);

    const float clear = clearness(surface.at.position);
    if (shading == SHADING_CATCHER) return vec4(0, 0, 0, albedo.a * clear * clamp(1 - luminance(color), 0, 1));

    // Half floats end at 65504. Fog must not add its own colour a second time, so these two modes fade to nothing.
    color = clamp(color, 0, 6e4);
    const vec3 fogged = blend == BLEND_ADDITIVE ? vec3(0) : blend == BLEND_MULTIPLY ? vec3(1) : view.fogColor.rgb;
    if (fogMode != FOG_NONE) color = mix(fogged, color, clear);
    if (HAS(FLAG_MIRROR | FLAG_TRANSMITS)) {
        // The pictures have the fog between the eye and this point too.
        const vec3 added = borrowed.light - borrowed.share * (1 - clear) * view.fogColor.rgb;
        color = clamp(color + paint.scale * added, 0, 6e4);
    }
    if (!HAS(FLAG_UNCLAMPED)) color = min(color, 1);
    if (HAS(FLAG_SUBMERGED)) color *= passedAfter(wayFromCut(surface.at.position));

    albedo.a *= shown;
    if (blend == BLEND_ALPHA) return vec4(color, 1 - borrowed.hole) * albedo.a;
    if (blend == BLEND_MULTIPLY) return vec4(mix(vec3(1), color, albedo.a), 1);
    // Added light covers as much as its brightest channel, which keeps it visible in a transparent picture.
    if (blend == BLEND_ADDITIVE) return vec4(color, min(max(color.r, max(color.g, color.b)), 1)) * albedo.a;
    return vec4(color, 1 - borrowed.hole);
}

#endif
