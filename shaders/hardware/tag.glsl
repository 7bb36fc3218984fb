// What tells one triangle's fragments from another's, alike in both rasterisers and on every device.
#ifndef TAG_GLSL
#define TAG_GLSL

#ifdef FRAGMENT_STAGE
#define TAG_DIRECTION in
#else
#define TAG_DIRECTION out
#endif

// The copy among the view's, and the triangle's first vertex.
layout(location = 15) flat TAG_DIRECTION uvec2 tag;

#endif
