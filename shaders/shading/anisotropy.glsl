// Anisotropic filtering by taps of our own: each driver does it in its own way, and pictures must agree across them.
#ifndef ANISOTROPY_GLSL
#define ANISOTROPY_GLSL

#include "interface.h"

// A row of trilinear lookups, centred on the pixel.
struct Taps {
    float count;
    vec2 stride;  // In uv.
    float level;
};

// A pixel covers an ellipse of the texture. Its width gives the level, and the taps run along its length, as in Feline
// (McCormack and others, 1999). A round one, or one within a texel, takes a single tap.
Taps tapsOf(const vec2 size, const vec2 dx, const vec2 dy) {
    const vec2 x = dx * size;
    const vec2 y = dy * size;
    // The squares of its axes are the eigenvalues of the symmetric matrix (a, b; b, c).
    const vec2 ac = x * x + y * y;
    const float b = x.x * x.y + y.x * y.y;
    const float lean = 0.5 * (ac.x - ac.y);
    const float spread = sqrt(lean * lean + b * b);
    const float mean = 0.5 * (ac.x + ac.y);
    const float squaredWidth = max(max(mean - spread, 1), (mean + spread) / (MAX_TAPS * MAX_TAPS));
    const vec2 axis = lean > 0 ? vec2(spread + lean, b) : vec2(b, spread - lean);

    // The eighth spares a second tap where the ellipse is nearly round.
    const float exact = sqrt((mean + spread) / squaredWidth) - 0.125;
    const float ratio = exact > 1 ? min(exact, MAX_TAPS) : 1;
    const float count = ceil(ratio);
    // The taps have the variance of `ratio` taps a width apart, so no step shows where their number changes.
    const float squaredStride = squaredWidth * (ratio * ratio - 1) / (count * count - 1);
    const vec2 stride = count > 1 ? axis * sqrt(squaredStride / dot(axis, axis)) / size : vec2(0);
    return Taps(count, stride, 0.5 * log2(squaredWidth));
}

// The body of a function that reads a 2D `image` or an array of them at `place`, whose xy change by `dx` and `dy`.
// The loop tests at its end, since lavapipe runs all of a body even in the round that only leaves it. Without the `if`,
// Mesa 22 adds a further tap to a pixel that finishes before its neighbours.
#define RETURN_ANISOTROPIC(image, place, dx, dy)                             \
    const Taps taps = tapsOf(textureSize(image, 0).xy, dx, dy);              \
    const vec2 first = place.xy - 0.5 * (taps.count - 1) * taps.stride;      \
    vec4 sum = vec4(0);                                                      \
    float taken = 0;                                                         \
    do {                                                                     \
        place.xy = first + taken * taps.stride;                              \
        if (taken < taps.count) sum += textureLod(image, place, taps.level); \
    } while (++taken < taps.count);                                          \
    return sum / taps.count

vec4 sampleAnisotropic(sampler2D image, vec2 uv, const vec2 dx, const vec2 dy) {
    RETURN_ANISOTROPIC(image, uv, dx, dy);
}

#endif
