#pragma once

#include <memory>

#include "core/image.hpp"
#include "media/text/layout.hpp"
#include "media/text/recent_cache.hpp"

namespace wavereel {

class AssRenderer;

/// Lays out and draws text in one set of fonts. It costs nothing until it is used, and any thread may use it.
class Typesetter {
public:
    explicit Typesetter(FontSet fonts = {});
    ~Typesetter();

    const FontSet& fonts() const { return fonts_; }

    TextLayout layOut(const TextBlock& block) const { return layOutText(block, fonts_); }

    /// The layout's box with its margin around it. Text in recent use comes back as the same pointer, at once.
    std::shared_ptr<const Image> draw(const TextLayout& layout) const;

private:
    FontSet fonts_;
    mutable RecentCache<std::shared_ptr<const Image>> images_;
    mutable std::unique_ptr<AssRenderer> renderer_;  ///< Only used while the cache makes a value.
};

}  // namespace wavereel
