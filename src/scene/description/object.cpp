#include "scene/description/object.hpp"

#include <algorithm>

namespace wavereel {

std::vector<Surface> Object::surfaces() const {
    const Model* model = geometry.model.get();
    const size_t slots = model != nullptr ? model->materials.size() : 1;
    std::vector<Surface> result;
    for (size_t part = 0; part < geometry.parts.size(); ++part) {
        if (!listsMaterials) {
            result.push_back({part, materials.empty() ? -1 : materials.front()});
            continue;
        }
        const size_t slot = model != nullptr ? model->parts[part].material : 0;
        const size_t end = slot + 1 == slots ? materials.size() : std::min(slot + 1, materials.size());
        for (size_t entry = slot; entry < end; ++entry) result.push_back({part, materials[entry]});
    }
    return result;
}

}  // namespace wavereel
