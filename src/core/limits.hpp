#pragma once

#include <cstddef>
#include <cstdint>

/// What a user's input may ask for. docs/limits.md lists these; readers refuse more before they allocate.
namespace wavereel::limits {

constexpr int pictureSide = 16384;
constexpr int64_t picturePixels = int64_t{8192} * 8192;
constexpr int textureSide = 16384;
constexpr int samples = 256;
constexpr int64_t frames = 100'000'000;
constexpr int64_t meshTriangles = 50'000'000;
constexpr int64_t sceneTriangles = 2'000'000'000;  ///< Every copy counted.
constexpr int64_t copies = 2'000'000;              ///< Of all objects together.
constexpr int64_t particleVertices = 40'000'000;   ///< Of all that are alive at once, with their trails.
constexpr size_t cohorts = 400'000;                ///< Of one emitter at once, over all its copies.
constexpr int64_t physicsSteps = 1'000'000;
constexpr int64_t simulationSteps = 10'000'000;
constexpr int simulationSide = 4096;
constexpr int64_t textFileBytes = int64_t{64} << 20;  ///< Scenes, shaders and captions.
constexpr int64_t assetFileBytes = int64_t{2047} << 20;
constexpr int nesting = 64;

constexpr int lights = 32;
constexpr int shadowedLights = 8;
constexpr int shadowResolution = 8192;
constexpr int projectors = 8;
constexpr int mirrors = 16;     ///< Planes in one view.
constexpr int refractions = 8;  ///< Grabs for the water and glass of one view.
constexpr int waves = 16;
constexpr int textureLayers = 4;
constexpr int splatLayers = 4;

}  // namespace wavereel::limits
