#ifndef WIPE_GLSL
#define WIPE_GLSL

// How much of the frame's pixel with this centre a panel's edge lets it have.
float shownPast(vec3 edge, vec2 center) {
    return edge.xy == vec2(0) ? step(0, edge.z) : clamp(dot(edge, vec3(center, 1)) + 0.5, 0, 1);
}

#endif
