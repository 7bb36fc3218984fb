#version 460
#extension GL_EXT_control_flow_attributes : require

#include "canvas.glsl"
#include "marks.h"
#include "wipe.glsl"

layout(push_constant) uniform Constants {
    MarksBlock panel;
};
layout(binding = 1) uniform sampler2D depths;  // Of the solid surfaces.
layout(binding = 2) uniform sampler2D image;
layout(constant_id = 1) const bool drawsImages = false;  // Otherwise segments and triangles.
layout(location = 0) flat in MarkPiece piece;
layout(location = 0) out vec4 fragment;

const vec4 rimColor = vec4(0.055, 0.067, 0.094, 1);

// Against the farthest of the four depths around it, so that a surface of any slope hides nothing that lies on it.
float isInFront(vec3 place) {
    const ivec2 low = ivec2(floor(place.xy - 0.5));
    float farthest = 1;
    [[unroll]] for (int index = 0; index < 4; ++index) {
        const ivec2 texel = clamp(low + ivec2(index & 1, index >> 1), ivec2(0), textureSize(depths, 0) - 1);
        farthest = min(farthest, texelFetch(depths, texel, 0).r);
    }
    return step(farthest, place.z);
}

float distanceToSegment(vec2 point, vec2 from, vec2 to) {
    const vec2 edge = to - from;
    return distance(point, from + edge * clamp(dot(point - from, edge) / max(dot(edge, edge), 1e-12), 0, 1));
}

// Negative inside. The point is measured from the tip, along the arrow and away from its axis.
float distanceToHead(vec2 point) {
    const vec2 barb = vec2(-1, MARK_HEAD_SPREAD) * piece.head;
    const float nearest = min(distanceToSegment(point, vec2(0), barb), distanceToSegment(point, barb, vec2(barb.x, 0)));
    return point.x > barb.x && point.y < -MARK_HEAD_SPREAD * point.x ? -nearest : nearest;
}

vec4 segmentAt(vec2 pixel, out float inFront) {
    const vec2 edge = piece.b.xy - piece.a.xy;
    const float span = length(edge);
    const vec2 local = (pixel - piece.b.xy) * mat2(edge, -edge.y, edge.x) / span;
    // The whole width is hidden with the middle, and two places along it smooth the cut.
    inFront = 0;
    [[unroll]] for (int side = -1; side <= 1; side += 2)
        inFront += 0.5 * isInFront(mix(piece.a.xyz, piece.b.xyz, clamp(1 + (local.x + 0.35 * side) / span, 0, 1)));

    float outside = distanceToSegment(local, vec2(-span, 0), vec2(-0.8 * piece.head, 0)) - piece.halfWidth;
    if (piece.head > 0) outside = min(outside, distanceToHead(vec2(local.x, abs(local.y))));
    const float core = clamp(0.5 - outside, 0, min(2 * piece.halfWidth, 1));
    const float rim = 0.6 * clamp(0.5 + piece.rim - outside, 0, 1) * min(piece.rim, 1);

    // Each pixel at a joint belongs to one segment, or a faint line would show beads.
    const bool isOwn =
        dot(pixel - piece.a.xy, piece.c.xy) >= 0 && (piece.c.zw == vec2(0) || dot(pixel - piece.b.xy, piece.c.zw) < 0);
    return isOwn ? mix(rimColor * rim, vec4(piece.color.rgb, 1), core) : vec4(0);
}

vec4 imageAt(vec2 pixel) {
    const vec2 inner = pixel - piece.c.xy;
    float rim = 0;
    [[unroll]] for (int index = 0; index < 12; ++index) {
        const float angle = radians(30.0 * index);
        rim = max(rim, textureLod(image, (inner + piece.rim * vec2(cos(angle), sin(angle))) / piece.c.zw, 0).a);
    }
    const vec4 own = textureLod(image, inner / piece.c.zw, 0);
    return own + (1 - own.a) * 0.8 * rim * rimColor;
}

void main() {
    const vec2 pixel = gl_FragCoord.xy - panel.origin;
    vec4 color = vec4(piece.color.rgb, 1);
    float inFront;
    if (drawsImages) {
        color = imageAt(pixel);
        inFront = isInFront(piece.a.xyz);
    } else if (piece.kind == MARK_SEGMENT) {
        color = segmentAt(pixel, inFront);
    } else {
        inFront = isInFront(vec3(pixel, gl_FragCoord.z));
    }
    fragment = onCanvas(color) * piece.color.a * mix(piece.through, 1, inFront) * panel.opacity *
               shownPast(panel.edge, gl_FragCoord.xy);
}
