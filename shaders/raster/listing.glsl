// A workgroup searches an item's boxes together, and lists the triangles over its square of pixels in the mesh's
// order, as many at a time as it has threads. The whole workgroup must call each function.
#ifndef LISTING_GLSL
#define LISTING_GLSL

#include "boxes.glsl"

shared uint votes[2];

// A bit for each thread that says yes.
uvec2 poll(bool yes) {
    barrier();
    if (gl_LocalInvocationIndex < 2) votes[gl_LocalInvocationIndex] = 0;
    barrier();
    if (yes) atomicOr(votes[gl_LocalInvocationIndex / 32], 1u << gl_LocalInvocationIndex % 32);
    barrier();
    return uvec2(votes[0], votes[1]);
}

uint countOf(uvec2 bits) {
    return bitCount(bits.x) + bitCount(bits.y);
}

uint firstOf(uvec2 bits) {
    return bits.x != 0 ? findLSB(bits.x) : 32 + findLSB(bits.y);
}

uvec2 withoutFirst(uvec2 bits) {
    return unpackUint2x32(packUint2x32(bits) & packUint2x32(bits) - 1);
}

// Where two parts of a clipped triangle meet in the square, each pixel has to clip it again.
const uint severalParts = 1;
const uint frontFace = 2;

shared uint listedTriangles[SCAN_GROUP];
shared uvec2 listedBoxes[SCAN_GROUP];
shared Primitive listedPrimitives[SCAN_GROUP];  // With the bits above for an id.

uint runsSearched = 0;
uvec2 runsLeft = uvec2(0);  // Those of the last SCAN_GROUP searched that have still to be listed.

uint gatherTriangles(ivec4 square) {
    const uint thread = gl_LocalInvocationIndex;
    uint count = 0;
    while (runsLeft != uvec2(0) || runsSearched < runCount()) {
        if (runsLeft == uvec2(0)) {
            const uint run = runsSearched + thread;
            runsLeft = poll(run < runCount() && overlap(unpackBox(RUN_BOX(min(run, runCount() - 1))), square));
            runsSearched += SCAN_GROUP;
            continue;
        }
        const uint triangle = (runsSearched - SCAN_GROUP + firstOf(runsLeft)) * SCAN_GROUP + thread;
        const bool isOver = overlap(unpackBox(TRIANGLE_BOX(triangle)), square);
        const uvec2 over = poll(isOver);
        if (count + countOf(over) > SCAN_GROUP) break;
        if (isOver) listedTriangles[count + countOf(over & unpackUint2x32((1UL << thread) - 1))] = triangle;
        count += countOf(over);
        runsLeft = withoutFirst(runsLeft);
    }
    return count;
}

// Lists the next triangles and returns their number, which is 0 after the last.
uint listTriangles(ivec4 square) {
    const uint count = gatherTriangles(square);
    barrier();
    if (gl_LocalInvocationIndex < count) {
        const uint triangle = listedTriangles[gl_LocalInvocationIndex];
        const mat3x4 corners = clipTriangle(triangle);
        Primitive primitive;
        uint partsOver = 0;
        for (int part = 0, parts = 1; part < parts; ++part) {
            const Cut cut = cutPrimitive(corners, 0, part);
            parts = cut.parts;
            if (!cut.isDrawn || !mayCover(cut.primitive, square)) continue;
            primitive = cut.primitive;
            primitive.id =
                (++partsOver > 1 ? severalParts : 0) | (cut.clockwise != (item.mirrored != 0) ? frontFace : 0);
        }
        listedBoxes[gl_LocalInvocationIndex] = partsOver == 0 ? packBox(noBox) : TRIANGLE_BOX(triangle);
        listedPrimitives[gl_LocalInvocationIndex] = primitive;
    }
    barrier();
    return count;
}

#endif
