#version 460

// A thread a triangle. A small primitive is drawn by its thread and a middling one by its workgroup; a large one is
// listed for the bins that it crosses. All three compute the same keys, so which of them draws a primitive never shows.

#include "visibility.glsl"

#include "holes.glsl"

layout(local_size_x = SCAN_GROUP) in;

const int mostForAThread = 48;  // Pixels in the box.
const int mostForAGroup = 1024;

shared uint mostParts;
shared uint queueLength;
shared Primitive queue[SCAN_GROUP];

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
    return true;
}

void route(Primitive primitive) {
    const ivec4 box = boxOf(primitive);
    const int area = (box.z - box.x + 1) * (box.w - box.y + 1);
    if (area > mostForAGroup && listAsLarge(primitive, box)) return;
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

void drawQueue() {
    for (uint next = 0; next < queueLength; ++next) {
        const Primitive primitive = queue[next];
        const ivec4 box = boxOf(primitive);
        const uvec2 size = box.zw - box.xy + 1;
        for (uint place = gl_LocalInvocationIndex; place < size.x * size.y; place += SCAN_GROUP) {
            draw(primitive, box.xy + ivec2(place % size.x, place / size.x));
        }
    }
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
        drawQueue();
        barrier();
    } while (++part < mostParts);
}
