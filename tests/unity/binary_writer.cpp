#include "binary_writer.hpp"

#include <algorithm>
#include <map>

namespace wavereel::test {
namespace {

void padToFour(std::string& bytes) {
    bytes.resize((bytes.size() + 3) / 4 * 4);
}

std::string word(size_t number) {
    return bytesOfNumber(static_cast<uint32_t>(number));
}

template <class Number>
std::string reversedBytesOf(Number number) {
    std::string bytes = bytesOfNumber(number);
    std::ranges::reverse(bytes);
    return bytes;
}

void appendData(std::string& data, const Field& field) {
    data += field.isArray ? word(field.elements.size()) : field.bytes;
    for (const Field& part : field.isArray ? field.elements : field.children) appendData(data, part);
    if (field.aligns) padToFour(data);
}

class TreeWriter {
public:
    TreeWriter(const Field& root, uint32_t format) : format_(format) { add(root, 0); }

    std::string bytes() const { return word(count_) + word(names_.size()) + nodes_ + names_; }

private:
    std::string offsetOf(const std::string& name) {
        static const std::map<std::string, uint32_t> common{{"Array", 49},      {"int", 222},
                                                            {"m_Name", 427},    {"string", 840},
                                                            {"Transform", 884}, {"m_PrefabInstance", 1121}};
        if (common.contains(name)) return word(common.at(name) | 0x8000'0000);
        names_ += name + '\0';
        return word(names_.size() - name.size() - 1);
    }

    void add(const Field& field, int level) {
        nodes_ += bytesOfNumber(static_cast<uint16_t>(field.version)) + static_cast<char>(level) +
                  static_cast<char>(field.isArray);
        nodes_ += offsetOf(field.type);
        nodes_ += offsetOf(field.name);
        nodes_ += word(field.bytes.size()) + word(count_++) + word(field.aligns ? 0x4000 : 0);
        if (format_ >= 19) nodes_.append(8, '\0');
        for (const Field& child : field.children) add(child, level + 1);
    }

    uint32_t format_;
    size_t count_ = 0;
    std::string nodes_;
    std::string names_;
};

std::string typeEntry(const BinaryObject& object, uint32_t format) {
    std::string entry = bytesOfNumber(object.classId);
    if (format >= 16) entry += static_cast<char>(object.stripped);
    if (format >= 17) entry += "\xFF\xFF";
    entry.append((format >= 16 ? object.classId == 114 : object.classId < 0) ? 32 : 16, 'h');
    return entry + TreeWriter(object.fields, format).bytes() + (format >= 21 ? word(1) + word(7) : "");
}

std::string header(uint32_t format, size_t dataStart) {
    const std::string start = std::string(8, '\0') + reversedBytesOf(format);
    if (format < 22) return start + reversedBytesOf(static_cast<uint32_t>(dataStart)) + word(0);
    return start + std::string(20, '\0') + reversedBytesOf(uint64_t{dataStart}) + std::string(8, '\0');
}

}  // namespace

Field listField(std::string name, const Field& element, std::vector<Field> elements) {
    const Field array{.type = "Array",
                      .name = "Array",
                      .children = {numberField("int", "size", 0), element},
                      .elements = std::move(elements),
                      .isArray = true,
                      .aligns = true};
    return {.type = "vector", .name = std::move(name), .children = {array}};
}

Field stringField(std::string name, const std::string& text) {
    std::vector<Field> letters;
    for (const char letter : text) letters.push_back(numberField("char", "data", letter));
    Field field = listField(std::move(name), numberField("char", "data", 'a'), std::move(letters));
    field.type = "string";
    return field;
}

Field pointerField(std::string name, int32_t file, int64_t id) {
    return {.type = "PPtr<Object>",
            .name = std::move(name),
            .children = {numberField("int", "m_FileID", file), numberField("SInt64", "m_PathID", id)}};
}

std::string binaryFile(uint32_t format, const std::vector<BinaryObject>& objects,
                       const std::vector<std::string>& guids) {
    std::string tables = std::string("1.2.3f4") + '\0' + word(0) + '\1' + word(objects.size());
    for (const BinaryObject& object : objects) tables += typeEntry(object, format);

    std::string data;
    tables += word(objects.size());
    for (size_t index = 0; index < objects.size(); ++index) {
        const BinaryObject& object = objects[index];
        const size_t start = data.size();
        appendData(data, object.fields);
        padToFour(tables);
        tables += bytesOfNumber(object.id) + word(start) + (format >= 22 ? word(0) : "") + word(data.size() - start);
        tables += format >= 16 ? word(index) : bytesOfNumber(object.classId) + "cc";
        if (format < 17) tables += "ss";
        if (format == 15 || format == 16) tables += static_cast<char>(object.stripped);
        padToFour(data);
    }

    tables += word(1) + word(1);  // A script.
    padToFour(tables);
    tables += bytesOfNumber(int64_t{11500000}) + word(guids.size());
    for (const std::string& guid : guids) tables += '\0' + guid + word(2) + '\0';
    return header(format, header(format, 0).size() + tables.size()) + tables + data;
}

}  // namespace wavereel::test
