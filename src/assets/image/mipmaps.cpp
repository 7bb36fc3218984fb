#include "assets/image/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>

#include <glm/vec4.hpp>

#include "core/color.hpp"

namespace wavereel {
namespace {

/// Each level is averaged from a 16-bit linear copy of the one before, so that rounding does not build up.
using FineTexel = glm::vec<4, uint16_t>;
constexpr float fineWhite = 65535;

/// Between stored bytes and linear values that run to `fineWhite`.
struct TransferTables {
    std::array<float, 256> decoded{};
    std::array<uint8_t, 65536> encoded{};

    explicit TransferTables(bool srgb) {
        const auto decode = [&](float byte) { return fineWhite * (srgb ? linearFromSrgb(byte / 255) : byte / 255); };
        size_t fine = 0;
        for (int byte = 0; byte < 256; ++byte) {
            decoded[byte] = decode(static_cast<float>(byte));
            const float halfwayToNext = decode(static_cast<float>(byte) + 0.5f);
            for (; fine < encoded.size() && static_cast<float>(fine) < halfwayToNext; ++fine) encoded[fine] = byte;
        }
    }

    glm::vec4 decode(const uint8_t* texel, bool premultiply) const {
        const float alpha = texel[3];
        const float weight = premultiply ? alpha * (1.0f / 255) : 1;
        return {decoded[texel[0]] * weight, decoded[texel[1]] * weight, decoded[texel[2]] * weight, alpha * 257};
    }

    void encode(const FineTexel& fine, uint8_t* texel) const {
        texel[0] = encoded[fine.r];
        texel[1] = encoded[fine.g];
        texel[2] = encoded[fine.b];
        texel[3] = static_cast<uint8_t>((fine.a + 128) / 257);
    }
};

const TransferTables& transferTables(bool srgb) {
    static const TransferTables forSrgb(true);
    static const TransferTables forData(false);
    return srgb ? forSrgb : forData;
}

inline FineTexel roundedTexel(const glm::vec4& value) {
    return {value + 0.5f};
}

/// The share that texels 2i, 2i + 1 and 2i + 2 have in texel i of the next level. Along an odd side that texel covers
/// a little more than two, and so no row is dropped and the picture does not shift.
struct Footprint {
    int count = 1;
    std::array<float, 3> weights{1, 0, 0};
};

Footprint footprintOf(int index, int side) {
    if (side == 1) return {};
    if (side % 2 == 0) return {2, {0.5f, 0.5f, 0}};
    const int half = side / 2;
    const auto share = [&](int parts) { return static_cast<float>(parts) / static_cast<float>(side); };
    return {3, {share(half - index), share(half), share(index + 1)}};
}

Size halved(Size size) {
    return {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
}

template <class TexelAt>
std::vector<FineTexel> shrink(Size size, const TexelAt& texelAt) {
    const Size next = halved(size);
    std::vector<FineTexel> texels(next.area());
    std::vector<glm::vec4> row(size.width);
    std::vector<Footprint> columns(next.width);
    for (int x = 0; x < next.width; ++x) columns[x] = footprintOf(x, size.width);
    for (int y = 0; y < next.height; ++y) {
        const Footprint down = footprintOf(y, size.height);
        std::fill(row.begin(), row.end(), glm::vec4(0));
        for (int tap = 0; tap < down.count; ++tap) {
            const size_t first = static_cast<size_t>(2 * y + tap) * size.width;
            for (size_t x = 0; x < row.size(); ++x) row[x] += down.weights[tap] * texelAt(first + x);
        }
        for (int x = 0; x < next.width; ++x) {
            const Footprint& across = columns[x];
            glm::vec4 sum(0);
            for (int tap = 0; tap < across.count; ++tap) sum += across.weights[tap] * row[2 * x + tap];
            texels[static_cast<size_t>(y) * next.width + x] = roundedTexel(sum);
        }
    }
    return texels;
}

Image alphaSpreadOf(const Image& image) {
    uint8_t greatest = 1;
    for (size_t i = 3; i < image.rgba.size(); i += 4) greatest = std::max(greatest, image.rgba[i]);
    Image spread(image.size);
    for (size_t i = 0; i < image.rgba.size(); i += 4) {
        const float share = static_cast<float>(image.rgba[i + 3]) / static_cast<float>(greatest);
        spread.rgba[i] = static_cast<uint8_t>(std::lround(255 * 4 * share * (1 - share)));
        spread.rgba[i + 3] = static_cast<uint8_t>(std::lround(255 * share));
    }
    return spread;
}

/// How many bilinear lookups find each alpha or more, of 4x4 for each texel.
std::array<double, 257> countsReaching(const Image& image) {
    const auto [width, height] = image.size;
    std::array<double, 257> counts{};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const auto downColumn = [&](int column, int eighths) {
                return (8 - eighths) * image.at(column, y)[3] + eighths * image.at(column, (y + 1) % height)[3];
            };
            for (const int down : {1, 3, 5, 7}) {
                const int left = downColumn(x, down);
                const int right = downColumn((x + 1) % width, down);
                for (const int across : {1, 3, 5, 7}) ++counts[((8 - across) * left + across * right + 32) / 64];
            }
        }
    }
    std::partial_sum(counts.rbegin(), counts.rend(), counts.rbegin());
    return counts;
}

/// After Castaño's "Computing Alpha Mipmaps" (2010). A regular pattern leaves all alphas equal, where scaling would
/// give all or nothing, so those at the threshold are dithered.
void giveCoverage(Image& level, double share, int cutoff) {
    const std::array<double, 257> counts = countsReaching(level);
    const double wanted = share * counts[0];
    if (std::abs(counts[cutoff] - wanted) <= 0.05 * std::min(wanted, counts[0] - wanted)) return;
    int threshold = 255;
    while (threshold > 1 && counts[threshold] < wanted) --threshold;
    const double ofEqual = (wanted - counts[threshold + 1]) / std::max(counts[threshold] - counts[threshold + 1], 1.0);
    for (int y = 0; y < level.size.height; ++y) {
        for (int x = 0; x < level.size.width; ++x) {
            uint8_t& alpha = level.at(x, y)[3];
            const double dither = std::fmod(0.5 + 0.75487767 * x + 0.56984029 * y, 1);  // The R2 sequence.
            const bool falls = alpha == threshold && dither >= ofEqual;
            alpha = static_cast<uint8_t>(falls ? cutoff - 1 : std::min(alpha * cutoff / threshold, 255));
        }
    }
}

void keepCoverage(std::vector<Image>& levels, float cutoff) {
    const auto least = static_cast<int>(std::ceil(255 * cutoff));
    size_t reaching = 0;
    for (size_t i = 3; i < levels[0].rgba.size(); i += 4) reaching += levels[0].rgba[i] >= least ? 1 : 0;
    const double share = static_cast<double>(reaching) / static_cast<double>(levels[0].size.area());
    if (share == 0 || share == 1) return;
    for (Image& level : std::span(levels).subspan(1)) giveCoverage(level, share, least);
}

}  // namespace

std::vector<Image> buildMipChain(const Image& image, MipOptions options) {
    if (options.alphaSpread) return buildMipChain(alphaSpreadOf(image), {.srgb = false});
    const TransferTables& tables = transferTables(options.srgb);
    std::vector<Image> levels;
    std::vector<uint8_t>& top = levels.emplace_back(image).rgba;
    for (size_t i = 0; options.premultiply && i < top.size(); i += 4) {
        if (top[i + 3] == 0) {
            top[i] = top[i + 1] = top[i + 2] = 0;
        } else if (top[i + 3] != 255) {
            tables.encode(roundedTexel(tables.decode(&top[i], true)), &top[i]);
        }
    }
    if (options.fullSizeOnly) return levels;

    std::vector<FineTexel> fine;
    for (Size size = image.size; size.area() > 1; size = halved(size)) {
        fine = fine.empty()
                   ? shrink(size, [&](size_t i) { return tables.decode(&image.rgba[4 * i], options.premultiply); })
                   : shrink(size, [&](size_t i) { return glm::vec4(fine[i]); });
        uint8_t* texels = levels.emplace_back(halved(size)).rgba.data();
        for (size_t i = 0; i < fine.size(); ++i) tables.encode(fine[i], texels + 4 * i);
    }
    if (options.coverageCutoff > 0) keepCoverage(levels, options.coverageCutoff);
    return levels;
}

}  // namespace wavereel
