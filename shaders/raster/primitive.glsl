// From a triangle in clip space to the samples that it covers, by Vulkan's rules.
#ifndef PRIMITIVE_GLSL
#define PRIMITIVE_GLSL

#include "geometry.glsl"

// Corners snap to 1/256 of a pixel within this many pixels of the target's middle, which is exact in a float and keeps
// edge functions inside 64 bits. Only what reaches further, or past the near plane, is clipped.
const float guardBand = 16384;

// A triangle on the screen: all of one, or a part of what clipping left of it. It runs clockwise, with y downwards.
struct Primitive {
    ivec2 a;
    ivec2 b;
    ivec2 c;
    vec2 depthSlope;
    float depth;  // At a.
    uint id;
};

// Pixels: the first, then the last. Empty if the first is past the last.
const ivec4 noBox = ivec4(0x7FFF, 0x7FFF, 0, 0);

bool overlap(ivec4 a, ivec4 b) {
    return all(lessThanEqual(max(a.xy, b.xy), min(a.zw, b.zw)));
}

ivec4 unionOf(ivec4 a, ivec4 b) {
    return ivec4(min(a.xy, b.xy), max(a.zw, b.zw));
}

uvec2 packBox(ivec4 box) {
    return uvec2(box.xy | box.zw << 16);
}

ivec4 unpackBox(uvec2 box) {
    return ivec4(box & 0xFFFFu, box >> 16);
}

// The target's pixels that have a sample within the primitive's bounds.
ivec4 boxOf(Primitive primitive) {
    const int inset = sampleCount == 1 ? subpixels / 2 : subpixels / 8;
    const ivec2 first = min(primitive.a, min(primitive.b, primitive.c)) + inset - 1 >> 8;
    const ivec2 last = max(primitive.a, max(primitive.b, primitive.c)) - inset >> 8;
    return ivec4(max(first, 0), min(last, raster.size - 1));
}

// Twice the area of a triangle, positive if it runs clockwise. Exact.
int64_t edgeFunction(ivec2 from, ivec2 to, ivec2 point) {
    return int64_t(to.x - from.x) * int64_t(point.y - from.y) - int64_t(to.y - from.y) * int64_t(point.x - from.x);
}

// Which of the samples around a pixel's centre lie inside an edge. By the top-left rule, a point on an edge belongs to
// the triangle on the edge's right, or under it if it is level.
bvec4 insideEdge(ivec2 from, ivec2 to, ivec2 center) {
    const ivec2 along = to - from;
    const int onEdge = along.y < 0 || (along.y == 0 && along.x > 0) ? -1 : 0;
    // Only the centre's value needs 64 bits, and once it is out of the samples' reach only its sign matters.
    const int atCenter = int(clamp(edgeFunction(from, to, center), int64_t(-0x7FFFFFFF), int64_t(0x7FFFFFFF)));
    const ivec4 needed = sampleCount == 1 ? ivec4(0) : along.y * samplesX - along.x * samplesY;
    return greaterThan(ivec4(atCenter), needed + onEdge);
}

// At a pixel's centre, even where that lies outside the primitive.
float centerDepthOf(Primitive primitive, ivec2 pixel) {
    const vec2 offset = vec2(pixel * subpixels + subpixels / 2 - primitive.a);
    precise const float depth =
        fma(primitive.depthSlope.x, offset.x, fma(primitive.depthSlope.y, offset.y, primitive.depth));
    return depth;
}

// The depth of each of a pixel's samples; negative where the primitive misses it or lies past the far plane.
vec4 depthsOf(Primitive primitive, ivec2 pixel) {
    const ivec2 center = pixel * subpixels + subpixels / 2;
    const bvec4 ab = insideEdge(primitive.a, primitive.b, center);
    const bvec4 bc = insideEdge(primitive.b, primitive.c, center);
    const bvec4 ca = insideEdge(primitive.c, primitive.a, center);
    const float atCenter = centerDepthOf(primitive, pixel);
    precise const vec4 rises =
        sampleCount == 1 ? vec4(0) : primitive.depthSlope.x * samplesX + primitive.depthSlope.y * samplesY;
    vec4 depths = vec4(-1);
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        if (all(bvec3(ab[index], bc[index], ca[index]))) depths[index] = min(atCenter + rises[index], 1);
    }
    return depths;
}

bool anyCovered(vec4 depths) {
    return any(greaterThanEqual(depths, vec4(0)));
}

// A bit a sample.
uint coveredBy(vec4 depths) {
    const uvec4 bits = uvec4(greaterThanEqual(depths, vec4(0))) << uvec4(0, 1, 2, 3);
    return bits.x | bits.y | bits.z | bits.w;
}

// False only if the primitive surely misses the box: the corner that lies furthest inside some edge is outside it.
bool mayCover(Primitive primitive, ivec4 box) {
    const ivec2 corners[3] = {primitive.a, primitive.b, primitive.c};
    bool result = true;
    [[unroll]] for (int index = 0; index < 3; ++index) {
        const ivec2 from = corners[index];
        const ivec2 to = corners[(index + 1) % 3];
        const ivec2 inmost = ivec2(to.y < from.y ? box.z + 1 : box.x, to.x > from.x ? box.w + 1 : box.y) * subpixels;
        result = result && edgeFunction(from, to, inmost) >= int64_t(0);
    }
    return result;
}

// How far inside the near plane (0) or a side of the guard band (1 to 4) a point lies.
float clipDistance(vec4 point, int plane) {
    if (plane == 0 && IS(TRAIT_CLAMPS_DEPTH)) return 1;
    const vec2 band = 2 * guardBand / vec2(raster.size) * point.w;
    precise const float distance = plane == 0  ? point.w - point.z
                                   : plane < 3 ? band.x + (plane == 1 ? point.x : -point.x)
                                               : band.y + (plane == 3 ? point.y : -point.y);
    return distance;
}

// Sutherland-Hodgman. Leaves in `triangle` the fan's part of that index, and returns the number of parts.
int clipToFan(inout mat3x4 triangle, int part) {
    vec4 polygon[8];
    for (int index = 0; index < 3; ++index) polygon[index] = triangle[index];
    int count = 3;
    [[dont_unroll]] for (int plane = 0; plane < 5 && count > 0; ++plane) {
        vec4 kept[8];
        int keptCount = 0;
        vec4 from = polygon[count - 1];
        for (int index = 0; index < count; ++index) {
            const vec4 to = polygon[index];
            const vec2 distances = vec2(clipDistance(from, plane), clipDistance(to, plane));
            if (distances.x >= 0 != distances.y >= 0 && keptCount < 8) {
                // Always from the inside outwards, so that both triangles on an edge cut it at the very same point.
                const vec2 ordered = distances.x >= 0 ? distances : distances.yx;
                const vec4 inner = distances.x >= 0 ? from : to;
                const vec4 outer = distances.x >= 0 ? to : from;
                precise const vec4 cut = inner + (outer - inner) * (ordered.x / (ordered.x - ordered.y));
                kept[keptCount++] = cut;
            }
            if (distances.y >= 0 && keptCount < 8) kept[keptCount++] = to;
            from = to;
        }
        polygon = kept;
        count = keptCount;
    }
    if (part < count - 2) triangle = mat3x4(polygon[0], polygon[part + 1], polygon[part + 2]);
    return max(count - 2, 0);
}

ivec2 snap(vec4 point, out float depth) {
    precise const vec3 projected = point.xyz * (1 / point.w);
    precise const vec2 fromMiddle = projected.xy * vec2(raster.size * ivec2(subpixels, -subpixels) / 2);
    depth = projected.z;
    const float furthest = 1.25 * guardBand * subpixels;  // Only rounding gone wild gets there.
    return ivec2(roundEven(clamp(fromMiddle, -furthest, furthest))) + raster.size * subpixels / 2;
}

// Whether nothing of a triangle can be in view.
bool isOutside(mat3x4 triangle) {
    const mat4x3 p = transpose(triangle);
    const vec3 w = p[3];
    // A vertex stage hides a triangle by giving a corner no place at all.
    if (IS(TRAIT_VERTEX_STAGE)) {
        const vec3 sizes = abs(p[0]) + abs(p[1]) + abs(w);
        if (any(isnan(sizes + p[2])) || any(isinf(sizes)) || any(equal(sizes, vec3(0)))) return true;
    }
    return all(greaterThan(p[0], w)) || all(lessThan(p[0], -w)) || all(greaterThan(p[1], w)) ||
           all(lessThan(p[1], -w)) ||
           (!IS(TRAIT_CLAMPS_DEPTH) && (all(greaterThan(p[2], w)) || all(lessThan(p[2], vec3(0)))));
}

// Vulkan's depth bias for a float: a unit is the last bit of the greatest depth.
float biasOf(vec2 slope, vec3 depths) {
    const float greatest = max(abs(depths.x), max(abs(depths.y), abs(depths.z)));
    const float unit = uintBitsToFloat(floatBitsToUint(greatest) & 0x7F800000u) / (1 << 23);
    precise const float bias = item.depthBias.x * subpixels * max(abs(slope.x), abs(slope.y)) + item.depthBias.y * unit;
    // It must not push a triangle past the far plane, where it would be lost.
    const float least = min(depths.x, min(depths.y, depths.z));
    return least < 0 ? bias : max(bias, -0.999 * least);
}

// One of a triangle's primitives.
struct Cut {
    int parts;     // How many there are.
    bool isDrawn;  // Otherwise there is nothing to draw of this one, and the rest means nothing.
    bool clockwise;
    Primitive primitive;
};

Cut cutPrimitive(mat3x4 triangle, uint id, int part) {
    Cut cut;
    cut.parts = 0;
    cut.isDrawn = false;
    if (isOutside(triangle)) return cut;
    bool clipped = false;
    [[unroll]] for (int plane = 0; plane < 5; ++plane) {
        [[unroll]] for (int index = 0; index < 3; ++index)
            clipped = clipped || !(clipDistance(triangle[index], plane) >= 0);
    }
    cut.parts = clipped ? clipToFan(triangle, part) : 1;
    if (part >= cut.parts) return cut;

    vec3 depths;
    const ivec2 a = snap(triangle[0], depths.x);
    const ivec2 b = snap(triangle[1], depths.y);
    const ivec2 c = snap(triangle[2], depths.z);
    const float area = float(edgeFunction(a, b, c));
    cut.clockwise = area > 0;
    if (area == 0 || (item.windings & (cut.clockwise ? DRAW_CLOCKWISE : DRAW_COUNTER_CLOCKWISE)) == 0) return cut;

    const vec2 rises = depths.yz - depths.x;
    precise const vec2 slope = (rises.x * vec2(c.y - a.y, a.x - c.x) + rises.y * vec2(a.y - b.y, b.x - a.x)) / area;
    precise const float depth = depths.x + (IS(TRAIT_VERTEX_STAGE) ? biasOf(slope, depths) : 0);
    cut.primitive = Primitive(a, cut.clockwise ? b : c, cut.clockwise ? c : b, slope, depth, id);
    const ivec4 box = boxOf(cut.primitive);
    cut.isDrawn = all(lessThanEqual(box.xy, box.zw));
    return cut;
}

// As `depthsOf`, for all the parts of one of the item's triangles.
vec4 depthsOfTriangle(uint triangle, ivec2 pixel) {
    const mat3x4 corners = clipTriangle(triangle);
    vec4 depths = vec4(-1);
    for (int part = 0, parts = 1; part < parts; ++part) {
        const Cut cut = cutPrimitive(corners, 0, part);
        if (cut.isDrawn) depths = max(depths, depthsOf(cut.primitive, pixel));
        parts = cut.parts;
    }
    return depths;
}

#endif
