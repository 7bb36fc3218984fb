// What marks and magnifiers are drawn from, for C++ and GLSL. See interface.h.
#ifndef WAVEREEL_MARKS_H
#define WAVEREEL_MARKS_H

#ifdef __cplusplus
#include <glm/mat4x4.hpp>

namespace wavereel::shader {
using glm::ivec2, glm::ivec4, glm::uint, glm::vec2, glm::vec3, glm::vec4;
#endif

// A place is a panel's pixel and a depth.
#define MARK_SEGMENT 0u   // From the place a to b. c has the normals of the mitres at those ends, or zero for none.
#define MARK_TRIANGLE 1u  // a, b and c are in clip space.
#define MARK_IMAGE 2u     // It shows if the place a does. c has its origin and size.

#define MARK_HEAD_SPREAD 0.4f  // An arrowhead's half width over its length.

struct MarkPiece {
    vec4 a;
    vec4 b;
    vec4 c;
    vec4 color;
    float halfWidth;
    float rim;
    float head;
    float through;
    uint kind;
    uint unused0;
    uint unused1;
    uint unused2;
};

struct MarksBlock {
    vec3 edge;
    float opacity;
    vec2 origin;
    vec2 size;
};

/// For the pixels that one panel gives to a magnifier.
struct CaptureBlock {
    vec3 edge;
    uint isFirst;
    ivec2 low;  ///< Of the panel.
    ivec2 high;
    ivec2 source;
    uint transparent;
};

#define VALUES_NONE 0u
#define VALUES_DECIMAL 1u
#define VALUES_BYTES 2u
#define VALUES_LINEAR 3u

#define MAGNIFIER_GLYPHS 11  // The digits and a point.

struct MagnifierBlock {
    vec4 accent;
    ivec2 origin;
    ivec2 size;
    vec2 targetSize;
    ivec2 smallGlyph;  ///< The size of one in the cells; zero if those have no numbers.
    ivec2 largeGlyph;
    int cell;
    int rule;
    uint values;
    float opacity;
};

#ifdef __cplusplus
static_assert(sizeof(MarkPiece) % 16 == 0, "the stride of an array in std430");
}  // namespace wavereel::shader
#endif

#endif
