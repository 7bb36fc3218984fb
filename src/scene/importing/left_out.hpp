#pragma once

#include <set>

#include "scene/importing/hierarchy.hpp"

namespace wavereel::importing {

/// Keeps count of what a scene's JSON does not hold.
class LeftOut {
public:
    /// Every other component that is enabled, and that could show, is left out.
    void use(const Part* component) { used_.insert(component); }

    /// Something other than a whole component.
    void add(const Node& node, std::string what) { extras_[&node].insert(std::move(what)); }

    /// A line for each set of things, with the objects that lose it; empty if nothing is left out.
    std::string describe(const Hierarchy& hierarchy) const;

private:
    std::set<const Part*> used_;
    std::map<const Node*, std::set<std::string>> extras_;
};

/// Its file's name, or what else is known of a script.
std::string scriptName(const Part& script, const Hierarchy& hierarchy);

}  // namespace wavereel::importing
