#pragma once

// Chance that is the same on every machine: these use only integers and the operations that IEEE 754 rounds exactly.

namespace wavereel {

/// From 0 up to but not including 1.
double randomFrom(double seed);

/// Smooth, between -1 and 1. Points that lie a whole number apart, from whole coordinates, are unrelated.
double noiseAt(double x, double y, double z);

}  // namespace wavereel
