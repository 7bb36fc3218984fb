#include "unity/serialized/serialized_file.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text_file.hpp"
#include "unity/serialized/binary_file.hpp"
#include "unity/serialized/yaml_file.hpp"

namespace wavereel::unity {
namespace {

template <class Parse>
auto blaming(const std::string& name, const Parse& parse) {
    try {
        return parse();
    } catch (const InputError& failure) {
        Diagnostics placed;
        placed.add(failure, {name});
        throw InputError(placed.all());
    }
}

}  // namespace

const SerializedObject* SerializedFile::find(int64_t id) const {
    const auto found = std::ranges::find(objects, id, &SerializedObject::id);
    return found == objects.end() ? nullptr : &*found;
}

const SerializedObject* SerializedFile::firstOf(std::string_view type) const {
    const auto found = std::ranges::find(objects, type, &SerializedObject::type);
    return found == objects.end() ? nullptr : &*found;
}

SerializedFile parseSerializedFile(std::string_view bytes, const std::string& name) {
    return blaming(name, [&] {
        if (isBinaryFile(bytes)) return parseBinaryObjects(bytes);
        return parseYamlObjects(withLineFeeds(textOfFile(bytes, name)), name);
    });
}

Value parseMetaFile(std::string_view text, const std::string& name) {
    return blaming(name, [&] { return parseYamlMap(withLineFeeds(textOfFile(text, name)), name); });
}

}  // namespace wavereel::unity
