// Finds the picture among an OpenEXR file's parts and layers, and brings its light into sRGB's primaries.

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include <ImfChannelList.h>
#include <ImfStandardAttributes.h>

#include "assets/image/exr_reader.hpp"
#include "core/half_float.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

/// The channels whose names differ only after the last dot.
struct ExrLayer {
    size_t part = 0;
    std::string name;
    std::map<std::string, std::string> channels;  ///< Whole names, by that last word in lower case.

    /// The first that has one of these words, or "".
    std::string channel(std::string_view words) const {
        const auto found = std::ranges::find_if(channels, [&](const auto& each) { return isAmong(each.first, words); });
        return found == channels.end() ? "" : found->second;
    }

    bool has(std::string_view words) const { return !channel(words).empty(); }
    bool hasColor() const { return has("r g b red green blue"); }
    bool hasLuminance() const { return has("y") && !has("x"); }

    /// The least is the file's picture.
    auto rank() const {
        const std::string word = lowercase(name.substr(name.rfind('.') + 1));
        return std::tuple(!hasColor() && !hasLuminance(), !name.empty(),
                          !isAmong(word, "combined beauty rgba rgb image color"), !has("b blue ry"));
    }
};

std::vector<ExrLayer> flatLayersOf(const ExrReader& reader) {
    std::vector<ExrLayer> layers;
    for (size_t part = 0; part < reader.parts().size(); ++part) {
        if (reader.isDeep(part)) continue;
        std::map<std::string, ExrLayer> named;
        const Imf::ChannelList& channels = reader.parts()[part].channels();
        for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
            const std::string whole = channel.name();
            const size_t dot = whole.rfind('.');
            const std::string name = dot == std::string::npos ? "" : whole.substr(0, dot);
            ExrLayer& layer = named.try_emplace(name, ExrLayer{part, name}).first->second;
            layer.channels.emplace(lowercase(whole.substr(dot + 1)), whole);
        }
        for (auto& [name, layer] : named) layers.push_back(std::move(layer));
    }
    return layers;
}

/// One for grey, or three, of which any may be "".
std::vector<std::string> colorChannelsOf(const ExrLayer& layer) {
    if (!layer.hasColor() && layer.hasLuminance()) return {layer.channel("y")};
    std::vector<std::string> names{layer.channel("r red"), layer.channel("g green"), layer.channel("b blue")};
    if (!layer.hasColor()) names = {layer.channel("x u"), layer.channel("y v"), layer.channel("z w")};
    const auto missing = std::ranges::count(names, "");
    if (missing == 3) return {layer.channels.rbegin()->second};  // Any other name comes after "a".
    return missing == 2 ? std::vector{std::ranges::max(names)} : names;
}

StoredImage readExrLayer(const EncodedImage& file, const ExrReader& reader, const ExrLayer& layer) {
    StoredImage image{.size = reader.size(), .isRadiance = true, .premultiplied = true};
    const std::string alpha = layer.channels.size() > 1 ? layer.channel("a alpha") : "";
    if (!layer.hasColor() && layer.has("ry by")) {
        if (layer.part != 0) file.refuse("its luminance and chroma are not in its first part; save it as RGB");
        std::vector<float> rgba = reader.readLuminanceChroma(layer.name);
        for (size_t at = 3; alpha.empty() && at < rgba.size(); at += 4) rgba[at] = 1;
        image.samples = std::move(rgba);
        return image;
    }
    std::vector<std::string> names = colorChannelsOf(layer);
    if (!alpha.empty()) names.push_back(alpha);
    image.channels = static_cast<int>(names.size());
    image.samples = reader.read<float>(layer.part, names);
    return image;
}

bool areNear(const Imath::V2f& a, const Imath::V2f& b) {
    return a.equalWithAbsError(b, 0.0005f);
}

/// Bradford's chromatic adaptation of XYZ, for vectors on the left as Imath has them.
Imath::M44f adaptationBetween(const Imath::V2f& from, const Imath::V2f& to) {
    const Imath::M44f cones(0.8951f, -0.7502f, 0.0389f, 0, 0.2664f, 1.7135f, -0.0685f, 0,  //
                            -0.1614f, 0.0367f, 1.0296f, 0, 0, 0, 0, 1);
    const auto response = [&](const Imath::V2f& white) {
        return Imath::V3f(white.x / white.y, 1, (1 - white.x - white.y) / white.y) * cones;
    };
    return cones * Imath::M44f().setScale(response(to) / response(from)) * cones.inverse();
}

/// Empty if the file has sRGB's primaries, or none that span a space.
std::optional<Imath::M44f> srgbFromPrimariesOf(const Imf::Header& header) {
    if (!Imf::hasChromaticities(header)) return std::nullopt;
    const Imf::Chromaticities& own = Imf::chromaticities(header);
    const Imf::Chromaticities srgb;
    const bool same = areNear(own.red, srgb.red) && areNear(own.green, srgb.green) && areNear(own.blue, srgb.blue) &&
                      areNear(own.white, srgb.white);
    const bool spans = std::abs((own.green - own.red).cross(own.blue - own.red)) > 1e-3f && own.white.y > 1e-3f;
    if (same || !spans) return std::nullopt;
    // In a file of XYZ, the white only says that the three have one scale.
    const bool isXyz = areNear(own.red, {1, 0}) && areNear(own.green, {0, 1}) && areNear(own.blue, {0, 0});
    const Imath::V2f white = Imf::hasAdoptedNeutral(header) ? Imf::adoptedNeutral(header)
                             : isXyz                        ? srgb.white
                                                            : own.white;
    try {
        return Imf::RGBtoXYZ(own, 1) * adaptationBetween(white, srgb.white) * Imf::XYZtoRGB(srgb, 1);
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
}

/// An infinity is light that its writer's half floats could not hold, or a hole in a height map.
void makeFinite(std::vector<float>& samples, ImageUse use) {
    for (float& sample : samples) {
        if (std::abs(sample) <= 1e30f) continue;
        const float most = std::isinf(sample) ? largestHalf : 1e30f;
        sample = std::isnan(sample) || use == ImageUse::Heights ? 0 : std::copysign(most, sample);
    }
}

}  // namespace

StoredImage decodeExr(const EncodedImage& file, ImageUse use) {
    const ExrReader reader(file);
    const std::vector<ExrLayer> layers = flatLayersOf(reader);
    if (layers.empty()) {
        file.refuse(reader.isDeep(0) ? "it is a deep image, with a list of samples in each pixel; flatten it first"
                                     : "it has no channels");
    }
    const ExrLayer& layer = *std::ranges::min_element(layers, {}, &ExrLayer::rank);
    StoredImage image = readExrLayer(file, reader, layer);
    auto& samples = std::get<std::vector<float>>(image.samples);
    makeFinite(samples, use);
    // Some writers leave the alpha of a photograph at 0. A frame that is meant to be clear has no light either.
    image.alphaInDoubt = std::ranges::any_of(samples, [](float sample) { return sample != 0; });

    const std::optional<Imath::M44f> matrix = srgbFromPrimariesOf(reader.parts()[layer.part]);
    if (!matrix || image.channels < 3 || use == ImageUse::Heights || (!layer.hasColor() && !layer.hasLuminance()))
        return image;
    for (size_t at = 0; at < samples.size(); at += image.channels) {
        Imath::V3f light;
        matrix->multDirMatrix(Imath::V3f(samples[at], samples[at + 1], samples[at + 2]), light);
        std::copy_n(light.getValue(), 3, &samples[at]);
    }
    makeFinite(samples, use);
    return image;
}

}  // namespace wavereel
