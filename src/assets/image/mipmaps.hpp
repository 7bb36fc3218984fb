#pragma once

#include <vector>

#include "core/image.hpp"
#include "core/once_map.hpp"

namespace wavereel {

struct MipOptions {
    bool srgb = true;          ///< Average in linear light, and store sRGB again.
    bool premultiply = false;  ///< Store colour x alpha, so that filtering gives invisible texels no weight.
    /// Store alpha as a share `a` of the image's greatest, and in red 4 a (1 - a). Filtered, the two give the mean and
    /// the variance of the alphas under a pixel.
    bool alphaSpread = false;
    /// Above 0, each level's alphas are scaled until the same share of them reaches this as in the image.
    float coverageCutoff = 0;
    bool fullSizeOnly = false;  ///< For an image that is never drawn smaller.

    auto operator<=>(const MipOptions&) const = default;
};

/// Every level, from the image's own size down to 1x1; each side is half the one before, rounded down.
/// They are made here rather than by the driver, so that all devices sample the same texels.
std::vector<Image> buildMipChain(const Image& image, MipOptions options);

/// One image's levels, kept for each way in which they are asked for. Any thread may call it.
class MipChains {
public:
    const std::vector<Image>& of(const Image& image, const MipOptions& options) {
        return chains_.get(options, [&] { return buildMipChain(image, options); });
    }

private:
    OnceMap<MipOptions, std::vector<Image>> chains_;
};

}  // namespace wavereel
