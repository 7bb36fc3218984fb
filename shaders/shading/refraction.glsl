// What is seen through water and glass: a grab of the picture so far, looked up along the refracted ray.
#ifndef REFRACTION_GLSL
#define REFRACTION_GLSL

#include "water.glsl"

// The plane that parts what is behind a point from what is in front: a sheet's own, or else one that faces the eye.
vec4 partingAt(vec3 position, vec3 toEye) {
    const vec3 normal = material.water.isSheet > 0 ? material.water.plane.xyz : toEye;
    return vec4(normal, -dot(normal, position));
}

float depthBehind(vec4 parting, vec2 place, float depth) {
    const float endless = 1e6;
    return depth > 0 ? -dot(parting, vec4(pointAt(place, depth), 1)) : endless;
}

// Whether a lookup finds nothing from in front. Each pixel's colour is a mean of samples and its depth only one, so
// this looks a pixel beyond the four that are filtered.
bool isClear(vec4 parting, vec2 place, vec2 pixel) {
    if (HAS(FLAG_TINTED) && farthestCutAround(place, pixel) == 0) return false;
    vec4 nearest = vec4(0);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        const vec2 offset = vec2(corner & 1, corner >> 1) * 2 - 1;
        nearest = max(nearest, textureGather(textures[SLOT_SOLID_DEPTH], depthPlace(place + offset * pixel)));
    }
    return depthBehind(parting, place, max(max(nearest.x, nearest.y), max(nearest.z, nearest.w))) > 0;
}

// A pixel that the surface shares with something in front must look beside that. Gives a place and its depth.
vec3 besideWhatIsInFront(vec4 parting, vec2 place, vec2 pixel) {
    vec3 farthest = vec3(place, solidDepthAt(place));
    if (depthBehind(parting, place, farthest.z) > 0) return farthest;
    [[unroll]] for (int index = 0; index < 9; ++index) {
        const vec2 beside = place + vec2(index % 3 - 1, index / 3 - 1) * pixel;
        const float depth = solidDepthAt(beside);
        if (depth < farthest.z) farthest = vec3(beside, depth);
    }
    return farthest;
}

// Beyond the critical angle this runs along the surface, where `refract` gives nothing.
vec3 refracted(vec3 ray, vec3 normal, float ratio) {
    const float cosine = dot(ray, normal);
    return ratio * (ray - cosine * normal) - sqrt(max(1 - ratio * ratio * (1 - cosine * cosine), 0)) * normal;
}

// The index on the eye's side over that on the other. A back face is seen from inside, unless it is a thin wall.
float indexRatio(Surface surface) {
    const bool isInside = !surface.front && (HAS(FLAG_FILLS) || material.water.thickness > 0);
    return isInside ? material.water.ior : 1 / material.water.ior;
}

// The length of the way through level water, for each metre of its depth.
float slantOf(vec3 toEye, vec4 parting, float ratio) {
    return 1 / max(-dot(refracted(-toEye, parting.xyz, ratio), parting.xyz), 0.1);
}

// The share of the light that murk leaves, over a way inside.
float unhiddenAfter(float inside) {
    return exp2(-material.water.murk * inside);
}

// The share that murk and absorption leave.
vec3 passedAfter(float inside) {
    return exp2(-(material.water.murk + material.water.absorption) * inside);
}

// A grab holds one colour a pixel, for things at many depths. So where blended things lie under water, the water first
// multiplies the picture by this (SHADING_TINT), and each of them then its own colour by what `wayFromCut` leaves.
vec3 bedTintUnder(Surface surface) {
    const vec3 position = surface.at.position;
    const vec2 pixel = 1.0 / textureSize(textures[SLOT_SOLID_DEPTH], 0);
    const vec2 own = placeOf(vec4(position, 1));
    const bool isBehindWave = pictureDepthOf(position) < 0.9999 * farthestCutAround(own, pixel);
    if (isBehindWave || !surface.front) return vec3(1);
    const vec3 toEye = towards(view.eye, position);
    const vec4 parting = partingAt(position, toEye);
    const vec3 bed = besideWhatIsInFront(parting, own, pixel);
    return passedAfter(max(slantOf(toEye, parting, 1 / material.water.ior) * depthBehind(parting, bed.xy, bed.z), 0));
}

// How far the light of a point behind the cut goes through its water.
float wayFromCut(vec3 position) {
    const vec2 place = placeOf(vec4(position, 1));
    const vec3 toEye = towards(view.eye, position);
    const vec4 parting = partingAt(pointAt(place, cutDepthAt(place)), toEye);
    return max(-dot(parting, vec4(position, 1)) * slantOf(toEye, parting, 1 / material.water.ior), 0);
}

// The murk's own colour is lit at the surface. So those things also blend, in a picture of their own (SHADING_MURK),
// the share of them that it leaves, and the length of their way.
vec4 murkOver(Surface surface, float alpha) {
    const vec3 position = surface.at.position;
    const bool isUnderBed = pictureDepthOf(position) < solidDepthAt(placeOf(vec4(position, 1)));
    if (isUnderBed) return vec4(0);
    const float way = wayFromCut(position);
    return vec4(unhiddenAfter(way), min(way, 6e4), 0, 1) * alpha * shareBehindCut(surface);
}

// A ray ends at any of those, or waves would shift its part under water away from the part above.
float endedSooner(float reach, vec2 place) {
    if (!HAS(FLAG_TINTED)) return reach;
    const vec4 submerged = textureLod(textures[SLOT_MURK], depthPlace(place), 0);
    return submerged.a > 0.004 ? min(submerged.g / submerged.a, reach) : reach;
}

struct Behind {
    vec4 color;      // Premultiplied.
    float inside;    // How far the bed's light has come through the material.
    float unhidden;  // The share of it all that murk leaves.
};

Behind lookBehind(Surface surface, vec3 normal, vec3 toEye, float roughness) {
    const vec3 position = surface.at.position;
    const vec2 size = textureSize(textures[SLOT_SOLID_DEPTH], 0);
    const vec2 pixel = 1 / size;
    const vec4 parting = partingAt(position, toEye);
    const vec2 own = placeOf(vec4(position, 1));
    const vec3 straight = besideWhatIsInFront(parting, own, pixel);
    const float eyeDistance = view.eye.w > 0 ? distance(view.eye.xyz, position) : material.water.parallelDistance;

    // A level surface would move all of the bed alike, to places that the picture hides or lacks. So only the
    // difference that waves make is kept.
    const float ratio = indexRatio(surface);
    const vec3 level = refracted(-toEye, parting.xyz, ratio);
    const float slant = slantOf(toEye, parting, ratio);
    vec3 ray = refracted(-toEye, normal, ratio);
    float reach = material.water.thickness;
    if (BIT(usedSlots, SLOT_THICKNESS)) reach *= TEXEL(SLOT_THICKNESS, surface).g;
    if (HAS(FLAG_FILLS)) {
        ray -= level + toEye;
        reach = endedSooner(clamp(slant * depthBehind(parting, straight.xy, straight.z), 0, eyeDistance), own);
    }
    vec2 place = placeOf(vec4(position + reach * ray, 1));
    if (HAS(FLAG_FILLS)) {  // It may meet something sooner.
        reach = endedSooner(clamp(slant * depthBehind(parting, place, solidDepthAt(place)), 0, reach), place);
        place = placeOf(vec4(position + reach * ray, 1));
    }
    if (!isClear(parting, place, pixel)) place = mix(own, place, 0.5);
    if (!isClear(parting, place, pixel)) place = straight.xy;

    // Radians that hold most of the lobe. What lies behind glass is taken to be as far from it as the eye is.
    const float spread = 3 * roughness * roughness * (1 - 1 / material.water.ior);
    const float beyond = HAS(FLAG_FILLS) ? reach : eyeDistance;
    const vec3 seen = position - beyond * toEye;
    const vec3 aside = spread * beyond * axesAround(toEye, vec3(0, 1, 0))[1];
    const float radius = length((placeOf(vec4(seen + aside, 1)) - own) * size);
    const Blur blur = blurOf(mat2(radius * pixel.x, 0, 0, radius * pixel.y), size);
    const float faint = 1e-4;
    vec4 sum = faint * textureLod(textures[SLOT_BEHIND], place, 0);
    float weights = faint;
    for (int index = 0; index < blur.taps; ++index) {
        const vec3 tap = tapOf(blur, index);
        if (!isClear(parting, place + tap.xy, pixel * exp2(blur.level))) continue;
        sum += tap.z * textureLod(textures[SLOT_BEHIND], place + tap.xy, blur.level);
        weights += tap.z;
    }

    const float bed = max(slant * depthBehind(parting, place, solidDepthAt(place)), 0);
    const float inside = !surface.front ? 0 : HAS(FLAG_FILLS) ? bed : reach;
    const vec4 submerged = HAS(FLAG_TINTED) ? textureLod(textures[SLOT_MURK], depthPlace(place), 0) : vec4(0);
    return Behind(sum / weights, inside, submerged.r + (1 - submerged.a) * unhiddenAfter(inside));
}

#endif
