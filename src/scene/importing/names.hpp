#pragma once

#include <string>
#include <unordered_map>

namespace wavereel::importing {

/// Unity lets things share a name, and a scene's maps do not.
class UniqueNames {
public:
    /// `name`, or for its later bearers "name 2", "name 3" and so on.
    std::string take(const std::string& name) {
        const std::string base = name.empty() ? "Unnamed" : name;
        std::string unique = base;
        while (!bearers_.emplace(unique, 1).second) unique = base + ' ' + std::to_string(++bearers_[base]);
        return unique;
    }

private:
    std::unordered_map<std::string, int> bearers_;
};

}  // namespace wavereel::importing
