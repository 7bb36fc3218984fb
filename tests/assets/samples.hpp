#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "assets/asset_cache.hpp"
#include "support/temp_folder.hpp"

namespace glm {

template <length_t Size>
void PrintTo(const vec<Size, float>& vector, std::ostream* out) {
    for (length_t i = 0; i < Size; ++i) *out << (i == 0 ? "(" : ", ") << vector[i];
    *out << ')';
}

}  // namespace glm

namespace wavereel::test {

MATCHER_P(IsAbout, expected, "is about " + testing::PrintToString(expected)) {
    return glm::length(arg - expected) < 1e-4f;
}

inline auto isAt(float x, float y, float z) {
    return IsAbout(glm::vec3(x, y, z));
}

std::string bytesOf(std::initializer_list<int> values);
std::string bigEndian(uint32_t value, int size = 4);
std::string littleEndian(uint32_t value, int size = 4);
std::string base64(std::string_view bytes);

/// In stored blocks, so nothing is compressed.
std::string zlibStream(std::string_view bytes);

enum PngType { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };

std::string pngChunk(std::string_view name, std::string_view data);

/// `samples` are the rows from the top, without filter bytes. `chunks` go before the pixels.
std::string pngFile(Size size, PngType type, std::string_view samples, int bits = 8, std::string_view chunks = "");

/// One opaque pixel.
std::string pixelPng(int red, int green, int blue);

/// The sum over the triangles, and the volume inside them, which is positive if they face outwards.
double areaOf(const Mesh& mesh);
double volumeOf(const Mesh& mesh);

/// Checks what `Mesh` promises, and that every triangle faces the way that its normals do.
void expectWellFormed(const Mesh& mesh);

/// Reads a model that needs no other file or image, without touching the disk. Nothing if it is refused.
std::optional<Model> modelIn(const std::string& name, std::string_view bytes);

/// Whether each of many seeded, slightly damaged copies is either refused or gives sound meshes.
testing::AssertionResult survivesDamage(const std::string& name, const std::string& bytes);

/// Loads models from files in a folder of its own.
class ModelTest : public testing::Test {
protected:
    std::shared_ptr<const Model> load(const std::string& name, std::string_view bytes,
                                      MissingFiles missing = MissingFiles::Warn);

    /// The message that loading throws; empty if it does not.
    std::string refusalOf(const std::string& name, std::string_view bytes);

    /// Those of the last load, one a line.
    std::string messages() const;

    TempFolder folder;
    AssetCache cache;
    InputFiles inputs;
    Diagnostics diagnostics;
};

}  // namespace wavereel::test
