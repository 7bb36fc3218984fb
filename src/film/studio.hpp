#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/rational.hpp"
#include "media/text/typesetter.hpp"
#include "scene/presentation/presentation.hpp"
#include "scene/reading/reader.hpp"

namespace wavereel {

class Graphics;
class Take;
class TakeLibrary;

/// What the parts of one reel share while it is being opened.
class Studio {
public:
    Studio(const LoadContext& load, TakeLibrary& takes, Size size, Rational fps, View view);

    const LoadContext& load() const { return load_; }
    TakeLibrary& takes() const { return takes_; }
    Size size() const { return size_; }
    Rational fps() const { return fps_; }
    const View& view() const { return view_; }

    /// Runs `action`, and reports an InputError from it, at `where` unless it has a place of its own.
    bool attempt(const SourceLocation& where, const std::function<void()>& action) const;

    /// The same fonts give the same typesetter, so that shots share its cache.
    std::shared_ptr<const Typesetter> typesetterFor(const FontFiles& files);

    /// Laid out once, however many shots cut into a scene. They point into the first take that asked for them.
    std::shared_ptr<const Graphics> graphicsFor(const Take& take);

private:
    LoadContext load_;
    TakeLibrary& takes_;
    Size size_;
    Rational fps_;
    View view_;
    std::map<Hash, std::shared_ptr<const Typesetter>> typesetters_;
    std::map<Hash, std::shared_ptr<const Graphics>> graphics_;
};

}  // namespace wavereel
