#include <algorithm>
#include <cfloat>
#include <cmath>

#include "assets/unity_mesh/vertices.hpp"
#include "core/error.hpp"

namespace wavereel::unity_mesh {
namespace {

/// Whole numbers of one width, packed from each byte's lowest bit. They may stand for even steps through a range.
class PackedNumbers {
public:
    explicit PackedNumbers(const unity::Value& fields)
        : data_(fields["m_Data"].bytes()),
          count_(static_cast<uint32_t>(fields["m_NumItems"].integer())),
          bits_(static_cast<uint8_t>(fields["m_BitSize"].integer())),
          start_(fields["m_Start"].number()),
          range_(fields["m_Range"].number()) {
        if (count_ > 0 && (bits_ == 0 || bits_ > 32 || count_ * bits_ > 8 * data_.size())) fail();
    }

    size_t left() const { return count_ - taken_; }

    uint32_t takeWhole() {
        if (left() == 0) fail();
        const size_t first = taken_++ * bits_;
        uint64_t window = 0;
        for (size_t byte = (first + bits_ + 7) / 8; byte > first / 8; --byte) {
            window = window << 8 | static_cast<uint8_t>(data_[byte - 1]);
        }
        return static_cast<uint32_t>((window >> first % 8) & largest());
    }

    /// Empty if no number is left.
    std::vector<glm::vec4> takeVectors(size_t count, int parts) {
        std::vector<glm::vec4> vectors(left() == 0 ? 0 : count, {0, 0, 0, 1});
        for (glm::vec4& vector : vectors) {
            for (int part = 0; part < parts; ++part) {
                const double real = start_ + range_ * takeWhole() / static_cast<double>(largest());
                vector[part] = std::abs(real) <= FLT_MAX ? static_cast<float>(real) : 0;
            }
        }
        return vectors;
    }

    float takeSign() { return takeWhole() != 0 ? 1 : -1; }

private:
    [[noreturn]] static void fail() { throw InputError("its compressed data is damaged or cut short"); }

    uint64_t largest() const { return (uint64_t{1} << bits_) - 1; }

    std::string data_;
    size_t count_;
    size_t bits_;
    double start_;
    double range_;
    size_t taken_ = 0;
};

/// A direction is stored as its x and y, and apart from those the sign of its z, and of a tangent's w.
std::vector<glm::vec4> unpackedDirections(const unity::Value& planar, const unity::Value& signs, size_t count,
                                          bool hasW) {
    std::vector<glm::vec4> directions = PackedNumbers(planar).takeVectors(count, 2);
    PackedNumbers packedSigns(signs);
    for (glm::vec4& each : directions) {
        each.z = packedSigns.takeSign() * std::sqrt(std::max(1 - each.x * each.x - each.y * each.y, 0.0f));
        if (hasW) each.w = packedSigns.takeSign();
    }
    return directions;
}

}  // namespace

Vertices compressedVerticesOf(const unity::Value& mesh) {
    const unity::Value& packed = mesh["m_CompressedMesh"];
    PackedNumbers positions(packed["m_Vertices"]);
    const size_t count = positions.left() / 3;
    Vertices vertices{.positions = positions.takeVectors(count, 3),
                      .normals = unpackedDirections(packed["m_Normals"], packed["m_NormalSigns"], count, false),
                      .tangents = unpackedDirections(packed["m_Tangents"], packed["m_TangentSigns"], count, true),
                      .colors = PackedNumbers(packed["m_FloatColors"]).takeVectors(count, 4)};

    // Each set has four bits: two for its dimension less one, and one that says whether it is there.
    constexpr int64_t twoPlainSets = 0x55;
    int64_t sets = packed["m_UVInfo"].flag() ? packed["m_UVInfo"].integer() : twoPlainSets;
    PackedNumbers uvs(packed["m_UV"]);
    for (std::vector<glm::vec4>& set : vertices.uvs) {
        if ((sets & 4) != 0) set = uvs.takeVectors(count, static_cast<int>(sets & 3) + 1);
        sets >>= 4;
    }
    for (PackedNumbers indices(packed["m_Triangles"]); indices.left() > 0;)
        vertices.indices.push_back(indices.takeWhole());
    return vertices;
}

}  // namespace wavereel::unity_mesh
