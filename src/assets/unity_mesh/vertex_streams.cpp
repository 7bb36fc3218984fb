#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <glm/gtc/packing.hpp>

#include "assets/file_signature.hpp"
#include "assets/unity_mesh/vertices.hpp"
#include "core/error.hpp"

namespace wavereel::unity_mesh {
namespace {

struct NumberFormat {
    enum class Kind { Real, Unsigned, Signed };

    size_t bytes = 4;
    Kind kind = Kind::Real;
    bool isNormalized = false;

    float read(std::string_view data, size_t offset) const {
        const uint32_t bits = numberAt(data, offset, bytes, ByteOrder::Little);
        if (kind == Kind::Real) {
            const float real =
                bytes == 4 ? std::bit_cast<float>(bits) : glm::unpackHalf1x16(static_cast<uint16_t>(bits));
            return std::isfinite(real) ? real : 0;
        }
        const double range = std::exp2(8 * bytes);
        const double whole = kind == Kind::Signed && bits >= range / 2 ? bits - range : bits;
        const double largest = (kind == Kind::Signed ? range / 2 : range) - 1;
        return static_cast<float>(isNormalized ? std::max(whole / largest, -1.0) : whole);
    }
};

/// The numbers are those of Unity's VertexAttributeFormat. Before Unity 2019, colours had one of their own, 2.
NumberFormat numberFormatOf(int64_t number, bool hasColorFormat) {
    using enum NumberFormat::Kind;
    constexpr auto formats = std::to_array<NumberFormat>({{4, Real},
                                                          {2, Real},
                                                          {1, Unsigned, true},
                                                          {1, Signed, true},
                                                          {2, Unsigned, true},
                                                          {2, Signed, true},
                                                          {1, Unsigned},
                                                          {1, Signed},
                                                          {2, Unsigned},
                                                          {2, Signed},
                                                          {4, Unsigned},
                                                          {4, Signed}});
    const int64_t index = hasColorFormat && number > 2 ? number - 1 : number;
    if (index < 0 || index >= std::ssize(formats)) {
        throw InputError(fmt::format("a vertex channel has the unknown format {}", number));
    }
    return formats[static_cast<size_t>(index)];
}

/// The data holds each stream in turn, and a stream holds its channels for each vertex in turn.
class VertexStreams {
public:
    explicit VertexStreams(const unity::Value& vertexData)
        : data_(vertexData["_typelessdata"].bytes()),
          count_(static_cast<uint32_t>(vertexData["m_VertexCount"].integer())) {
        const bool hasColorFormat = vertexData["serializedVersion"].integer() < 3;
        for (const unity::Value& fields : vertexData["m_Channels"].items) {
            const Channel& channel = channels_.emplace_back(
                Channel{.stream = fields["stream"].integer(),
                        .offset = static_cast<uint8_t>(fields["offset"].integer()),
                        .parts = static_cast<size_t>(fields["dimension"].integer() & 15),  // Above that are flags.
                        .format = numberFormatOf(fields["format"].integer(), hasColorFormat)});
            if (channel.parts == 0) continue;
            size_t& stride = streams_[channel.stream].stride;
            stride = std::max(stride, channel.offset + channel.parts * channel.format.bytes);
        }
        size_t end = 0;
        for (auto& [number, stream] : streams_) {
            stream.start = (end + 15) / 16 * 16;
            end = stream.start + count_ * stream.stride;
            if (count_ > 0 && end > data_.size()) {
                throw InputError(
                    fmt::format("its {} vertices need {} bytes, and it has {}", count_, end, data_.size()));
            }
        }
    }

    size_t channelCount() const { return channels_.size(); }

    std::vector<glm::vec4> read(size_t index) const {
        if (index >= channels_.size() || channels_[index].parts == 0) return {};
        const Channel& channel = channels_[index];
        const Stream& stream = streams_.at(channel.stream);
        std::vector<glm::vec4> values(count_, {0, 0, 0, 1});
        for (size_t vertex = 0; vertex < count_; ++vertex) {
            const size_t start = stream.start + vertex * stream.stride + channel.offset;
            for (size_t part = 0; part < std::min<size_t>(channel.parts, 4); ++part) {
                values[vertex][static_cast<int>(part)] =
                    channel.format.read(data_, start + part * channel.format.bytes);
            }
        }
        return values;
    }

private:
    struct Channel {
        int64_t stream = 0;
        size_t offset = 0;
        size_t parts = 0;
        NumberFormat format;
    };

    struct Stream {
        size_t start = 0;
        size_t stride = 0;
    };

    std::string data_;
    size_t count_;
    std::vector<Channel> channels_;
    std::map<int64_t, Stream> streams_;
};

}  // namespace

int64_t indexBytesOf(const unity::Value& mesh) {
    return mesh["m_IndexFormat"].flag() ? 4 : 2;
}

Vertices streamedVerticesOf(const unity::Value& mesh) {
    if (!mesh["m_StreamData"]["path"].isEmpty()) throw InputError("its vertices are in a file of a built game");
    const VertexStreams streams(mesh["m_VertexData"]);
    // Unity 2018 went from eight channels to more, and moved the tangents from the last to the third.
    const bool hasTangentsLast = streams.channelCount() <= 8;
    const size_t colors = hasTangentsLast ? 2 : 3;
    Vertices vertices{.positions = streams.read(0),
                      .normals = streams.read(1),
                      .tangents = streams.read(hasTangentsLast ? 7 : 2),
                      .colors = streams.read(colors)};
    for (size_t set = 0; set < vertices.uvs.size(); ++set) vertices.uvs[set] = streams.read(colors + 1 + set);

    const std::string buffer = mesh["m_IndexBuffer"].bytes();
    const auto bytes = static_cast<size_t>(indexBytesOf(mesh));
    for (size_t at = 0; at + bytes <= buffer.size(); at += bytes) {
        vertices.indices.push_back(numberAt(buffer, at, bytes, ByteOrder::Little));
    }
    return vertices;
}

}  // namespace wavereel::unity_mesh
