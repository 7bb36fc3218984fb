#version 460

// A thread a triangle. A small primitive is drawn by its thread and a middling one by its workgroup; a large one is
// listed for the bins that it crosses. All three compute the same keys, so which of them draws a primitive never shows.

#include "visibility.glsl"

#include "holes.glsl"

layout(local_size_x = SCAN_GROUP) in;

// Pixels in the box. Looking for holes is too slow for one thread to do it at many.
#ifdef CUTOUT
const int mostForAThread = 4;
#else
const int mostForAThread = 48;
#endif

// A workgroup with few triangles has time for larger ones.
uint mostForAGroup() {
    return clamp(16384 / item.trianglesPerGroup, 1024, 4096);
}

shared uint mostParts;
shared uint queueLength;
shared Primitive queue[SCAN_GROUP];

#ifdef CUTOUT
const uint mostCovered = 1024;
shared uint coveredCount;
shared uint coveredPlaces[mostCovered];
#endif

int areaOf(ivec4 box) {
    return (box.z - box.x + 1) * (box.w - box.y + 1);
}

void draw(Primitive primitive, ivec2 pixel) {
    const vec4 depths = solidDepthsOf(primitive, pixel);
    if (!anyCovered(depths)) return;
    [[unroll]] for (uint index = 0; index < sampleCount; ++index) {
        if (depths[index] >= 0) record(pixel, index, keyOf(depths[index], primitive.id));
    }
}

// False if the list is full.
bool listAsLarge(Primitive primitive, ivec4 box) {
    const uint place = largeCount < MOST_LARGE_PRIMITIVES ? atomicAdd(largeCount, 1) : MOST_LARGE_PRIMITIVES;
    if (place >= MOST_LARGE_PRIMITIVES) return false;
    largeBoxes[place] = uvec4(packBox(box), raster.tag, 0);
    largePrimitives[place] = primitive;
    const uint turn = place / binThreads;  // Neighbours in the list go to different threads of a bin.
    const ivec4 strips = ivec4(stripsOf(box.xy), stripsOf(box.zw));
    [[unroll]] for (int axis = 0; axis < 2; ++axis) {
        for (int strip = strips[axis]; strip <= strips[2 + axis]; ++strip)
            atomicOr(largeInStrips[strip][place % binThreads][turn / 32], 1u << turn % 32);
    }
    return true;
}

void route(Primitive primitive) {
    const ivec4 box = boxOf(primitive);
    const int area = areaOf(box);
    if (area > mostForAGroup() && listAsLarge(primitive, box)) return;
    touch(box);
    if (area > mostForAThread) {
        queue[atomicAdd(queueLength, 1)] = primitive;
        return;
    }
    for (ivec2 pixel = box.xy; pixel.y <= box.w;
         pixel = pixel.x < box.z ? pixel + ivec2(1, 0) : ivec2(box.x, pixel.y + 1)) {
        draw(primitive, pixel);
    }
}

ivec2 pixelIn(ivec4 box, uint place) {
    const uint width = box.z - box.x + 1;
    return box.xy + ivec2(place % width, place / width);
}

// The whole workgroup must call it.
void drawTogether(Primitive primitive) {
    const ivec4 box = boxOf(primitive);
    const uint area = areaOf(box);
#ifdef CUTOUT
    // Most of a box lies outside its triangle, and threads there would idle while the others look for holes.
    for (uint start = 0; start < area; start += mostCovered) {
        if (gl_LocalInvocationIndex == 0) coveredCount = 0;
        barrier();
        for (uint place = start + gl_LocalInvocationIndex; place < min(start + mostCovered, area);
             place += SCAN_GROUP) {
            if (anyCovered(depthsOf(primitive, pixelIn(box, place)))) coveredPlaces[atomicAdd(coveredCount, 1)] = place;
        }
        barrier();
        for (uint next = gl_LocalInvocationIndex; next < coveredCount; next += SCAN_GROUP)
            draw(primitive, pixelIn(box, coveredPlaces[next]));
        barrier();
    }
#else
    for (uint place = gl_LocalInvocationIndex; place < area; place += SCAN_GROUP) draw(primitive, pixelIn(box, place));
#endif
}

void main() {
    const uint triangle = groupNumber() * item.trianglesPerGroup + gl_LocalInvocationIndex;
    const bool exists = gl_LocalInvocationIndex < item.trianglesPerGroup && triangle < item.totalTriangles;
    const mat3x4 corners = clipTriangle(exists ? triangle : 0);
    if (gl_LocalInvocationIndex == 0) mostParts = 1;

    // One round, unless clipping cuts some triangle into several.
    int part = 0;
    do {
        if (gl_LocalInvocationIndex == 0) queueLength = 0;
        barrier();
        if (exists) {
            const Cut cut = cutPrimitive(corners, item.firstId + triangle, part);
            if (cut.isDrawn) route(cut.primitive);
            if (cut.parts > 1) atomicMax(mostParts, cut.parts);
        }
        barrier();
        for (uint next = 0; next < queueLength; ++next) drawTogether(queue[next]);
        barrier();
    } while (++part < mostParts);
}
