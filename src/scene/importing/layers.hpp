#pragma once

#include <map>
#include <optional>

#include "scene/importing/hierarchy.hpp"
#include "scene/importing/names.hpp"

namespace wavereel::importing {

/// The layers that a scene's renderers are in, by the project's names for them.
class Layers {
public:
    /// Takes the names from `objectNames`, since some keys take an object's name or a layer's.
    Layers(unity::Project& project, UniqueNames& objectNames);

    /// The name of a renderer's layer. Those that show a camera's picture get one of their own, which is how cameras
    /// are kept from reading what they draw.
    const std::string& add(const Node& node, bool isScreen);

    /// A layer in which nothing is drawn, and its name if it has been asked for.
    const std::string& addEmpty();
    const std::string& emptyName() const { return empty_; }

    /// The list of the layers so far whose bits are set.
    Json named(int64_t bits);

    /// The layers so far that a mask holds; nothing if that is all of them.
    std::optional<Json> within(const unity::Value& mask, bool withScreens = true);

    /// Whether objects must say so if they are in this layer.
    bool isWritten(const std::string& layer) const;

private:
    Json namesOf(int64_t bits, bool withScreens) const;

    const unity::Value& names_;
    UniqueNames& objectNames_;
    std::map<std::pair<int, bool>, std::string> used_;
    std::string empty_;
    bool isMasked_ = false;
};

}  // namespace wavereel::importing
