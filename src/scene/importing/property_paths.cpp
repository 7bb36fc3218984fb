#include "scene/importing/property_paths.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace wavereel::importing {

size_t setAtPath(unity::Value& fields, std::string_view path, unity::Value value) {
    constexpr int64_t longestChangedList = 1024;  // Only scripts have longer ones, and their lists are never read.
    size_t made = 1;
    unity::Value* place = &fields;
    for (int depth = 0; !path.empty(); ++depth) {
        if (depth == limits::nesting) return made;
        std::string_view step = takeField(path, '.');
        std::vector<unity::Value>& items = place->items;
        if (step != "Array") {
            const auto member = std::ranges::find(items, step, &unity::Value::key);
            made += member == items.end() ? 1 : 0;
            place = member != items.end() ? &*member : &items.emplace_back(unity::Value{.key = std::string(step)});
            continue;
        }
        step = takeField(path, '.');
        if (step == "size") {
            items.resize(std::clamp<int64_t>(value.integer(), 0, longestChangedList));
            return made + items.size();
        }
        takeField(step, '[');
        const std::optional<size_t> index = numberFrom<size_t>(takeField(step, ']'));
        if (!index || *index >= items.size()) return made;
        place = &items[*index];
    }
    if (place == &fields) return made;
    place->text = std::move(value.text);
    place->items = std::move(value.items);
    return made;
}

}  // namespace wavereel::importing
