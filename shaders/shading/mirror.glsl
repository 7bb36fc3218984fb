// Planar reflections. The picture holds the scene as a flat mirror shows it, so rays are followed behind the mirror.
#ifndef MIRROR_GLSL
#define MIRROR_GLSL

#include "water.glsl"

// A ray from the surface, mirrored in the plane.
struct MirrorRay {
    vec3 start;
    vec3 direction;
    float eyeDistance;
};

// post/mirror.frag defines nearness. Parallel rays have no vanishing point for the sky, and stop short of it.
float withinReach(float nearness) {
    return view.eye.w == 0 ? max(nearness, 0.3) : nearness;
}

// In proportion to how far a ray's turn moves its point of this nearness across the picture.
float leverOf(float nearness) {
    return (1 - withinReach(nearness)) / (view.eye.w == 0 ? withinReach(nearness) : 1);
}

// Where the picture shows the ray's point of this nearness.
vec2 placeAlong(MirrorRay ray, float nearness) {
    nearness = withinReach(nearness);
    return placeOf(vec4(nearness * ray.start + (1 - nearness) * ray.eyeDistance * ray.direction, nearness));
}

// How far a bent ray goes: to the nearest thing that the picture shows along its way. So a reflection stays joined to
// the foot of its object, and ripples the more the farther it is. Blurred depths keep it from tearing.
float nearnessAlong(MirrorRay ray, vec2 start, float level) {
    float nearness = textureLod(textures[SLOT_REFLECTION], start, level).a;
    [[unroll]] for (int step = 1; step <= 3; ++step) {
        const vec2 place = mix(start, placeAlong(ray, nearness), step / 3.0);
        nearness = max(nearness, textureLod(textures[SLOT_REFLECTION], place, level).a);
    }
    return nearness;
}

// The picture's light along the reflected ray, and in alpha how far it is to be trusted over the sky's.
vec4 planarReflection(Surface surface, vec3 normal, vec3 toEye, float roughness) {
    const vec3 up = material.water.plane.xyz;
    const float height = dot(material.water.plane, vec4(surface.at.position, 1));
    // The sides of a slab mirror something else, and the roughest surfaces more than is in view.
    const float trust =
        smoothstep(0.3, 0.6, abs(dot(unitOrUp(surface.at.normal), up))) * (1 - smoothstep(0.6, 0.9, roughness));
    if (!HAS(FLAG_BENDS)) {
        return vec4(textureLod(textures[SLOT_REFLECTION], placeOf(vec4(surface.at.position, 1)), 0).rgb, trust);
    }

    // Nothing under the plane is in the picture: a trough starts at it, and a ray that dips meets the next wave.
    const vec3 reflected = reflect(-toEye, normal);
    const float rise = dot(reflected, up);
    MirrorRay ray = MirrorRay(surface.at.position - (height + max(height, 0)) * up, reflected - (rise + abs(rise)) * up,
                              material.water.eyeHeight / max(dot(toEye, up), 1e-3));
    const vec2 size = textureSize(textures[SLOT_REFLECTION], 0);
    const float level = log2(max(size.y / 160, 1));
    const float nearness = nearnessAlong(ray, placeOf(vec4(ray.start, 1)), level);
    const vec2 place = placeAlong(ray, nearness);

    // The lobe is narrower across the plane of incidence, which draws lights out into streaks.
    const mat2x3 axes = axesAround(ray.direction, up);
    const float spread = 3 * roughness * roughness;  // Radians that hold most of the GGX lobe.
    const float nudge = 0.02;
    mat2 radii;
    [[unroll]] for (int axis = 0; axis < 2; ++axis) {
        const MirrorRay beside = MirrorRay(ray.start, ray.direction + nudge * axes[axis], ray.eyeDistance);
        radii[axis] = clamp((placeAlong(beside, nearness) - place) * spread / nudge, -1, 1);
    }
    radii[1] *= max(dot(normal, toEye), 0.15);

    const Blur blur = blurOf(radii, size);
    vec4 sum = vec4(0);
    for (int index = 0; index < blur.taps; ++index) {
        const vec3 tap = tapOf(blur, index);
        // A tap that finds something nearer is a ray that ends sooner, and so strays less.
        const float found = textureLod(textures[SLOT_REFLECTION], place + tap.xy, blur.level).a;
        const float stray = clamp(leverOf(found) / max(leverOf(nearness), 1e-4), 1e-3, 1);
        const vec3 color = textureLod(textures[SLOT_REFLECTION], place + stray * tap.xy, blur.level + log2(stray)).rgb;
        sum += tap.z * vec4(color, 1);
    }
    const vec2 outside = abs(place - 0.5) - 0.5;
    return vec4(sum.rgb / sum.a, trust * (1 - smoothstep(0.15, 0.5, max(outside.x, outside.y))));
}

#endif
