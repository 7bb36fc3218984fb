#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/rational.hpp"
#include "media/text/typesetter.hpp"
#include "scene/description/presentation.hpp"
#include "scene/reading/reader.hpp"

namespace wavereel {

class SceneCache;

/// What the parts of one reel share while it is being opened.
class ReelContext {
public:
    ReelContext(const LoadContext& load, SceneCache& scenes, Size size, Rational fps, View view);

    const LoadContext& load() const { return load_; }
    SceneCache& scenes() const { return scenes_; }
    Size size() const { return size_; }
    Rational fps() const { return fps_; }
    const View& view() const { return view_; }

    /// Runs `action`, and reports an InputError from it, at `where` unless it has a place of its own.
    bool attempt(const SourceLocation& where, const std::function<void()>& action) const;

    /// The same fonts give the same typesetter, so that shots share its cache.
    std::shared_ptr<const Typesetter> typesetterFor(const FontFiles& files);

private:
    LoadContext load_;
    SceneCache& scenes_;
    Size size_;
    Rational fps_;
    View view_;
    std::map<Hash, std::shared_ptr<const Typesetter>> typesetters_;
};

}  // namespace wavereel
