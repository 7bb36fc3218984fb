#pragma once

#include <functional>
#include <limits>
#include <map>
#include <memory>

#include "core/rational.hpp"
#include "media/text/typesetter.hpp"
#include "scene/description/presentation.hpp"
#include "scene/reading/reader.hpp"

namespace wavereel {

class SceneCache;
class VideoLibrary;

/// What the parts of one reel share while it is being opened.
struct ReelContext {
    LoadContext load;
    SceneCache& scenes;
    VideoLibrary& videos;
    Size size;
    Rational fps;
    View view;
    double lastTime = std::numeric_limits<double>::infinity();  ///< No later one will be planned.
    std::map<Hash, std::shared_ptr<const Typesetter>> typesetters;

    /// Runs `action`, and reports an InputError from it, at `where` unless it has a place of its own.
    bool attempt(const SourceLocation& where, const std::function<void()>& action) const;

    /// The same fonts give the same typesetter, so that shots share its cache.
    std::shared_ptr<const Typesetter> typesetterFor(const FontFiles& files);
};

}  // namespace wavereel
