// Looking things up in the atlas of depth maps.
//
// Unity's shadow macros include this file too, so it keeps to what HLSL can read with a few names defined: no vector
// made from one number, and no `*` on matrices. The includer supplies `view`, HAS, MUL and GATHER_MAPS.
// Structs are passed as `const`, which spares a copy that lavapipe is slow to compile away.
//
// There is no bias to tune, because each texel is compared with the receiver's own plane at that texel. A flat surface
// then cannot shadow itself at any angle or scale, and what is left to forgive is about one texel of curvature.
#ifndef SHADOWS_GLSL
#define SHADOWS_GLSL

// Within 2 degrees of edge-on, a plane says nothing useful about its neighbours.
#define STEEPEST_SLOPE 30.0

// The round surface that a triangle's normals stand for.
struct Roundness {
    bool isCurved;
    vec3 bulge;  // The way to it from the point.
};

// A point that may lie in shadow. Its normal may face either way.
struct Receiver {
    vec3 position;
    vec3 normal;  // The shading normal, of length 1.
    vec3 dx;      // These lead to the next pixels' points.
    vec3 dy;
    Roundness roundness;
};

// A receiver as one light meets it.
struct Lookup {
    vec3 position;
    vec3 faceNormal;
    vec3 lift;    // Along the shading normal to the light's side, in texels.
    vec3 travel;  // The light's direction, of length 1.
    vec3 dx;
    vec3 dy;
};

// That surface is taken for the mean of the corners' tangent planes, each given as (normal, -normal . corner), after
// Hanika's "Hacking the Shadow Terminator" (2021). `normalChange` is that from one pixel to the next.
Roundness roundnessOf(vec4 tangentPlane, vec3 normalChange, vec3 position) {
    float squared = max(dot(tangentPlane.xyz, tangentPlane.xyz), 1e-30);
    Roundness roundness;
    roundness.isCurved = dot(normalChange, normalChange) > 1e-10 * squared;
    if (HAS(FLAG_SHEET)) roundness.isCurved = false;
    roundness.bulge = tangentPlane.xyz * (-dot(tangentPlane, vec4(position, 1.0)) / squared);
    return roundness;
}

// One point is shaded for all of a pixel's samples, and in a corner it may lie this far inside the next wall, or
// beyond a thin one.
float pixelSizeOf(vec3 dx, vec3 dy) {
    if (!HAS(FLAG_MULTISAMPLED)) return 0.0;
    vec2 squares = vec2(dot(dx, dx), dot(dy, dy));
    return sqrt(min(max(squares.x, squares.y), 9.0 * min(squares.x, squares.y)));
}

// The facets of a round thing turn from the light before or after its normals do. This has its own shadow begin where
// the normals say.
Lookup lookupOf(const Receiver receiver, vec3 travel) {
    float cosine = -dot(receiver.normal, travel);
    vec3 face = cross(receiver.dx, receiver.dy);
    vec3 lift = cosine < 0.0 ? -receiver.normal : receiver.normal;
    float facing = STEEPEST_SLOPE * dot(face, travel) * (dot(face, lift) > 0.0 ? -1.0 : 1.0);
    // On the lit side, the round surface stands in for a facet that has turned: all of a convex mesh lies behind that
    // one's tangent plane. Just past it, the point sinks in until the filter no longer reaches over the rim.
    bool rises = receiver.roundness.isCurved && cosine >= 0.0 && facing * abs(facing) < dot(face, face);
    bool sinks = receiver.roundness.isCurved && cosine < 0.0 && cosine > -0.5;
    float height =
        rises ? max(dot(receiver.roundness.bulge, lift), 0.0) : (sinks ? pixelSizeOf(receiver.dx, receiver.dy) : 0.0);

    Lookup lookup;
    lookup.position = receiver.position + lift * height;
    lookup.faceNormal = rises ? lift : (sinks ? travel : face);
    lookup.lift = lift * (sinks ? 4.0 : 1.0);
    lookup.travel = travel;
    lookup.dx = receiver.dx;
    lookup.dy = receiver.dy;
    return lookup;
}

// A surface as a map sees it.
struct MapPoint {
    vec2 texel;
    float depth;
    vec2 slope;  // Depth a texel.
    float step;  // The depth that one texel's size amounts to here.
};

// `faceNormal` is the triangle's; `lift` leads off the surface on the source's side, in texels.
MapPoint locateInMap(const TileBlock tile, bool perspective, vec3 position, vec3 faceNormal, vec3 lift) {
    vec4 projected = MUL(tile.mapFromWorld, vec4(position, 1.0));
    float texelSize = tile.texelSize * (perspective ? projected.w : 1.0);
    projected += MUL(tile.mapFromWorld, vec4(lift * texelSize, 0.0));
    if (perspective) projected.xyz /= max(projected.w, 1e-20);
    // A parallel map only scales its axes, so the normal needs no second matrix there.
    vec3 plane = MUL(tile.mapFromWorld, vec4(faceNormal, 0.0)).xyz;
    plane.xy *= tile.depthStep * tile.depthStep;
    if (perspective) plane = MUL(tile.mapPlaneFromWorldPlane, vec4(faceNormal, -dot(faceNormal, position))).xyz;

    MapPoint located;
    located.texel = projected.xy;
    located.step = tile.depthStep * (perspective ? projected.z : 1.0);
    located.depth = projected.z * 1.000001 + 0.5 * located.step;
    float steepest = STEEPEST_SLOPE * located.step;
    located.slope = clamp(-plane.xy / (plane.z == 0.0 ? 1e-30 : plane.z), -steepest, steepest);
    return located;
}

// The four texels around a corner, in the order of textureGather.
vec4 depthsAround(const TileBlock tile, vec2 corner) {
    vec2 inside = clamp(corner, tile.window.xy + 1.0, tile.window.zw - 1.0);
    return GATHER_MAPS(vec3(inside * tile.atlasTexel, tile.page));
}

// The receiver's depth at those texels. Where its plane falls away it is held level, so that a wall standing on a
// floor does not darken the floor in front of it.
vec4 receiverAround(const MapPoint located, vec2 corner) {
    float middle = dot(located.slope, corner - located.texel);
    vec4 rise = middle + located.slope.x * vec4(-0.5, 0.5, 0.5, -0.5) + located.slope.y * vec4(0.5, 0.5, -0.5, -0.5);
    return located.depth + max(rise, 0.0);
}

// How much of those texels is in the open, weighing columns by `across` and rows by `down`.
float openAround(const TileBlock tile, const MapPoint located, vec2 corner, vec2 across, vec2 down) {
    return dot(step(depthsAround(tile, corner), receiverAround(located, corner)), across.xyyx * down.yyxx);
}

float filterHard(const TileBlock tile, const MapPoint located, vec2 texel) {
    vec2 corner = floor(texel + 0.5);
    vec2 f = texel + 0.5 - corner;
    return openAround(tile, located, corner, vec2(1.0 - f.x, f.x), vec2(1.0 - f.y, f.y));
}

// A tent over four texels each way.
float filterSoft(const TileBlock tile, const MapPoint located) {
    vec2 corner = floor(located.texel + 0.5);
    vec2 f = located.texel + 0.5 - corner;
    vec4 across = vec4(1.0 - f.x, 2.0 - f.x, 1.0 + f.x, f.x);
    vec4 down = vec4(1.0 - f.y, 2.0 - f.y, 1.0 + f.y, f.y);
    return (openAround(tile, located, corner + vec2(-1.0, -1.0), across.xy, down.xy) +
            openAround(tile, located, corner + vec2(1.0, -1.0), across.zw, down.xy) +
            openAround(tile, located, corner + vec2(-1.0, 1.0), across.xy, down.zw) +
            openAround(tile, located, corner + vec2(1.0, 1.0), across.zw, down.zw)) /
           16.0;
}

// Turns by the golden angle, which spreads points evenly over a disc (Vogel's spiral).
vec2 nextSpoke(vec2 spoke) {
    return vec2(-0.7373689 * spoke.x - 0.6754903 * spoke.y, 0.6754903 * spoke.x - 0.7373689 * spoke.y);
}

// Percentage-closer soft shadows (Fernando, 2005): find the casters' mean depth, then blur by their distance.
// The pattern is the same at every pixel, as noise would crawl in a video.
float filterPenumbra(const TileBlock tile, MapPoint located) {
    const int searches = 32;
    const int taps = 64;
    float texelsWide = tile.texelsWide;
    float widest = clamp(texelsWide * (1.0 - located.depth), 1.0, float(WIDEST_PENUMBRA));
    float receiverDepth = located.depth;
    float curvature = 0.15 * located.step;  // Forgiven for each texel from the middle.

    float casters = 0.0;
    float gaps = 0.0;
    vec2 spoke = vec2(1.0, 0.0);
    for (int search = 0; search < searches; ++search) {
        // Denser in the middle, for thin casters; wider than any penumbra, so that none ends where the search does.
        float reach = 1.5 * widest * float(search) / float(searches - 1);
        vec2 corner = floor(located.texel + spoke * reach + 0.5);
        vec4 gap = depthsAround(tile, corner) - receiverAround(located, corner) - curvature * reach;
        // A caster counts for little unless its own penumbra reaches this point, and for less the further off it is.
        float least = 0.1 / (1.0 + reach * reach);
        vec4 counts = clamp((gap * texelsWide + 2.0 - reach) * 0.25, least, 1.0) * (1.0 - step(gap, 0.0 * gap));
        casters += counts.x + counts.y + counts.z + counts.w;
        gaps += dot(counts, gap);
        spoke = nextSpoke(spoke);
    }
    if (casters == 0.0) return 1.0;

    float radius = clamp(texelsWide * gaps / casters, 1.0, widest);
    float open = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        float away = radius * sqrt((float(tap) + 0.5) / float(taps));
        located.depth = receiverDepth + curvature * away;
        open += filterHard(tile, located, located.texel + spoke * away);
        spoke = nextSpoke(spoke);
    }
    return open / float(taps);
}

// How many texels inside a parallel map's window a point lies.
float marginInMap(const TileBlock tile, vec3 position) {
    vec2 texel = MUL(tile.mapFromWorld, vec4(position, 1.0)).xy;
    vec2 margins = min(texel - tile.window.xy, tile.window.zw - texel);
    return min(margins.x, margins.y);
}

// How far a cascade serves a point at this depth in the view: fully, until the end of its depths or its window's rim.
float cascadeShare(const TileBlock tile, vec3 position, float depth) {
    return clamp(min(0.25 * (marginInMap(tile, position) - 3.0), (tile.lastDepth - depth) * tile.fadeRate), 0.0, 1.0);
}

// +X, -X, +Y, -Y, +Z, -Z.
int cubeFace(vec3 direction) {
    vec3 size = abs(direction);
    if (size.x >= size.y && size.x >= size.z) return direction.x > 0.0 ? 0 : 1;
    if (size.y >= size.z) return direction.y > 0.0 ? 2 : 3;
    return direction.z > 0.0 ? 4 : 5;
}

// A wall by the point whose dark side the eye is on.
struct Wall {
    bool isThere;
    bool hides;  // The point is in or beyond its foot, but the pixel's samples can show only what lies in its shadow.
};

// Such a wall is found from a little further along the light's way over the surface, and towards the eye. Both lead to
// its dark side, so that either may graze it.
Wall wallBy(const TileBlock tile, bool perspective, const Lookup lookup) {
    Wall found;
    found.isThere = found.hides = false;
    if (!HAS(FLAG_WALLS)) return found;

    float texelSize = tile.texelSize * (perspective ? MUL(tile.mapFromWorld, vec4(lookup.position, 1.0)).w : 1.0);
    float reach = pixelSizeOf(lookup.dx, lookup.dy) + 2.0 * texelSize;
    vec3 along = cross(cross(lookup.lift, lookup.travel), lookup.lift);
    vec3 toEye = normalize(view.eye.xyz - view.eye.w * lookup.position);
    float halfPixel = 0.5 * sqrt(max(dot(lookup.dx, lookup.dx), dot(lookup.dy, lookup.dy)));
    vec3 further = lookup.position + along * (reach / max(length(along), 1e-6)) + toEye * halfPixel;
    MapPoint located = locateInMap(tile, perspective, further, lookup.faceNormal, lookup.lift);
    vec2 corner = floor(located.texel + 0.5);
    vec4 depths = depthsAround(tile, corner);
    bool isFlat = abs(depths.x - depths.y + depths.z - depths.w) < 0.02 * located.step;

    // The plane through those four texels, in the world, facing the light.
    vec2 slope = 0.5 * (depths.y - depths.w + (depths.z - depths.x) * vec2(1.0, -1.0));
    float middle = 0.25 * (depths.x + depths.y + depths.z + depths.w);
    float metres = texelSize / located.step;  // For each unit of depth.
    float gap = metres * (middle + dot(slope, located.texel - corner) - located.depth);
    vec4 wall = MUL(vec4(-slope, 1.0, dot(slope, corner) - middle), tile.mapFromWorld);
    wall /= length(wall.xyz);
    float beyond = dot(wall, vec4(lookup.position, 1.0));
    // The samples lie 0.4 pixels from the centre, and a pass that shifts the point puts it on one of them.
    float toSamples =
        (HAS(FLAG_SHIFTED) ? 0.8 : 0.4) * length(vec2(dot(wall.xyz, lookup.dx), dot(wall.xyz, lookup.dy)));
    // Where the light grazes the surface, a filter's texels rise through the wall from further off.
    float toTexels = 2.5 * max(texelSize, metres * max(abs(located.slope.x), abs(located.slope.y)));

    // The plane of something in the air may pass near the point too. But it overhangs, or the light meets it further
    // off than it would an upright wall that it all but grazes. The other face of a thin board is no wall either.
    float furthest = 4.0 * reach * (1.0 + 1.0 / max(length(along), 0.15));
    float lean = dot(wall.xyz, lookup.lift);
    bool stands = isFlat && gap > 0.0 && gap < furthest && lean > -0.25 && lean < 0.95 * length(lookup.lift);
    found.isThere = stands && dot(wall.xyz, toEye) < -0.05;
    found.hides = found.isThere && beyond < toSamples + 0.05 * texelSize && beyond > -toTexels;
    if (!found.hides) return found;

    // The side of a rock or a post may end short of the point, which the eye then sees past it. A wall is still there
    // half a pixel further on.
    vec3 up = normalize(lookup.lift);
    vec3 away = wall.xyz * dot(wall.xyz, toEye) + up * dot(up, toEye) - toEye;
    vec3 onWall = lookup.position - beyond * wall.xyz + texelSize * up + halfPixel * away;
    vec4 projected = MUL(tile.mapFromWorld, vec4(onWall, 1.0));
    vec2 there = floor(projected.xy / (perspective ? projected.w : 1.0) + 0.5);
    vec4 misses = abs(depthsAround(tile, there) - depths - dot(slope, there - corner));
    found.hides = min(min(misses.x, misses.y), min(misses.z, misses.w)) < 0.05 * located.step;
    return found;
}

// A pixel's size towards the light brings the point out of a lit wall, and moves no shadow's edge. From the dark side,
// it would lead through a thin one.
MapPoint locateOutside(const TileBlock tile, bool perspective, const Lookup lookup, Wall wall) {
    vec3 outside = lookup.position - lookup.travel * (wall.isThere ? 0.0 : pixelSizeOf(lookup.dx, lookup.dy));
    return locateInMap(tile, perspective, outside, lookup.faceNormal, lookup.lift);
}

float openInTile(const TileBlock tile, uint kind, const Lookup lookup) {
    bool perspective = (kind & LAYOUT_MASK) >= LAYOUT_CONE;
    Wall wall = wallBy(tile, perspective, lookup);
    if (wall.hides) return 0.0;
    MapPoint located = locateOutside(tile, perspective, lookup, wall);
    if ((kind & FILTER_MASK) == FILTER_HARD) return filterHard(tile, located, located.texel);
    if ((kind & FILTER_MASK) == FILTER_SOFT) return filterSoft(tile, located);
    return filterPenumbra(tile, located);
}

// lavapipe runs all of a loop's body even in the round that only leaves it. So these loops test at their ends, and the
// costly one starts at the first cascade that may serve.
float openInCascades(const LightBlock light, uint kind, const Lookup lookup) {
    float depth = dot(view.depthPlane, vec4(lookup.position, 1.0));
    int index = 0;
    float lastDepth;
    do {
        lastDepth = view.tiles[light.firstTile + index++].lastDepth;
    } while (index < light.tileCount && lastDepth <= depth);
    --index;

    float open = 0.0;
    float unserved = 1.0;
    do {
        TileBlock cascade = view.tiles[light.firstTile + index++];
        float share = unserved * cascadeShare(cascade, lookup.position, depth);
        if (share > 0.0) open += share * openInTile(cascade, kind, lookup);
        unserved -= share;
    } while (index < light.tileCount && unserved > 0.0);
    return open + unserved;
}

// The share of a light that reaches a point. `first` is its first tile, and `kind` its filter and layout, best as a
// constant.
float visibilityOf(const LightBlock light, TileBlock first, uint kind, const Receiver receiver) {
    uint arrangement = kind & LAYOUT_MASK;
    vec3 travel = arrangement >= LAYOUT_CONE ? normalize(receiver.position - light.position) : light.forward;
    Lookup lookup = lookupOf(receiver, travel);

    float open = 0.0;
    if (arrangement == LAYOUT_CASCADES) {
        open = openInCascades(light, kind, lookup);
    } else {
        if (arrangement == LAYOUT_CUBE)
            first = view.tiles[light.firstTile + cubeFace(lookup.position - light.position)];
        open = openInTile(first, kind, lookup);
        if (arrangement == LAYOUT_PARALLEL && marginInMap(first, lookup.position) < 3.0) open = 1.0;
    }
    // The last 2 degrees fade, which smooths the line where a round thing's own shadow begins.
    if (receiver.roundness.isCurved) open *= min(STEEPEST_SLOPE * abs(dot(receiver.normal, travel)), 1.0);
    return 1.0 - light.shadowStrength * (1.0 - open);
}

float lightVisibility(int index, uint kind, const Receiver receiver) {
    if (kind == 0u) return 1.0;
    return visibilityOf(view.lights[index], view.tiles[view.lights[index].firstTile], kind, receiver);
}

#endif
