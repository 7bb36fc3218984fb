// Reads the input as one of Unity's text or binary files, and as a .meta file.

#include "fuzzer.hpp"
#include "unity/serialized/serialized_file.hpp"

namespace {

void askEverything(const wavereel::unity::Value& value) {
    require(value.bytes().size() <= value.text.size() / 2 && value.entries().size() <= value.items.size());
    value.vector();
    value.reference();
    for (const wavereel::unity::Value& item : value.items) askEverything(item);
}

}  // namespace

void fuzz(std::string_view input) {
    using namespace wavereel::unity;
    allowRefusal([&] { askEverything(parseMetaFile(input, "fuzz.meta")); });
    const SerializedFile file = parseSerializedFile(input, "fuzz.asset");
    for (const SerializedObject& object : file.objects) askEverything(object.fields);
}
