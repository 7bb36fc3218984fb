// Ambient light as spherical harmonics, for C++ and GLSL. Include interface.h first.
#ifndef WAVEREEL_HARMONICS_H
#define WAVEREEL_HARMONICS_H

#include "formulas.h"

#ifdef __cplusplus
namespace wavereel::shader {
#endif

/// Adds light from one unit direction. `share` is its radiance times the part of the whole sphere that it comes from.
/// A normal at cosine c gathers 1 + 2 c + 5/4 P2(c) of that (Ramamoorthi and Hanrahan, "An Efficient Representation
/// for Irradiance Environment Maps", 2001), which is multiplied out here.
FORMULA HarmonicsBlock withLightFrom(HarmonicsBlock sum, vec3 d, float share) {
    const float zonal = 3.0f * d.z * d.z - 1.0f;
    sum.low += share * vec4(2.0f * d, 1.0f - 5.0f / 16.0f * zonal);
    sum.high += share * 15.0f / 4.0f * vec4(d.x * d.y, d.y * d.z, zonal / 4.0f, d.z * d.x);
    sum.last += share * 15.0f / 16.0f * (d.x * d.x - d.y * d.y);
    return sum;
}

#ifdef __cplusplus
}  // namespace wavereel::shader
#else

float gatheredAt(HarmonicsBlock light, vec3 n) {
    return dot(light.low, vec4(n, 1)) + dot(light.high, n.xyzz * n.yzzx) + light.last * (n.x * n.x - n.y * n.y);
}

#endif
#endif
