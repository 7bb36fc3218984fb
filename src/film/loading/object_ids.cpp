#include "film/loading/object_ids.hpp"

#include <vector>

namespace wavereel {

ObjectIds assignObjectIds(const std::set<std::string>& names) {
    constexpr uint32_t lastId = (1 << 24) - 1;
    ObjectIds ids;
    std::set<uint32_t> taken;
    std::vector<uint32_t*> displaced;
    for (const std::string& name : names) {
        uint32_t& id = ids[name] = 1 + static_cast<uint32_t>(xxh64Of(name) % lastId);
        if (!taken.insert(id).second) displaced.push_back(&id);
    }
    for (uint32_t* id : displaced) {
        while (!taken.insert(*id).second) *id = *id % lastId + 1;
    }
    return ids;
}

Hash hashOfIds(const ObjectIds& ids) {
    Hash hash;
    for (const auto& [name, id] : ids) hash = hash.then(name);
    return hash;
}

}  // namespace wavereel
