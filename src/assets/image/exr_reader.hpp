#pragma once

// Private to src/assets: OpenEXR's library, on bytes in memory and with our messages.

#include <span>
#include <string>
#include <vector>

#include <ImfHeader.h>

#include "assets/image/image_decoders.hpp"

namespace wavereel {

/// Everything here throws InputError.
class ExrReader {
public:
    /// Reads the headers. The bytes must outlive this.
    explicit ExrReader(const EncodedImage& file);

    std::span<const Imf::Header> parts() const { return headers_; }

    /// Whether each of its pixels is a list of samples. Nothing reads those.
    bool isDeep(size_t part) const;

    /// Of the display window, which all parts share.
    Size size() const;

    /// The channels of a part, pixel by pixel over the display window, with 0 where the part has no data and for an
    /// empty name. `Sample` is float, or uint32_t for channels of integers. Of several resolutions this is the finest.
    template <class Sample>
    std::vector<Sample> read(size_t part, std::span<const std::string> channels) const;

    /// Likewise red, green, blue and alpha, from the luminance and chroma of a layer of the first part.
    std::vector<float> readLuminanceChroma(const std::string& layer) const;

private:
    EncodedImage file_;
    std::vector<Imf::Header> headers_;
};

}  // namespace wavereel
