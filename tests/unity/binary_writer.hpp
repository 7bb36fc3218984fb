#pragma once

#include <cstdint>
#include <string>
#include <vector>

// Writes Unity's binary files, for the reader's tests.

namespace wavereel::test {

/// A field's type and its data at once.
struct Field {
    std::string type;
    std::string name;
    std::string bytes;  ///< Of a number.
    std::vector<Field> children;
    std::vector<Field> elements;  ///< Of an array, whose children only describe its length and an element.
    int version = 1;
    bool isArray = false;
    bool aligns = false;
};

template <class Number>
std::string bytesOfNumber(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

template <class Number>
Field numberField(std::string type, std::string name, Number number) {
    return {std::move(type), std::move(name), bytesOfNumber(number)};
}

Field stringField(std::string name, const std::string& text);
Field listField(std::string name, const Field& element, std::vector<Field> elements);

/// `file` counts the other files from 1.
Field pointerField(std::string name, int32_t file, int64_t id);

struct BinaryObject {
    int64_t id = 1;
    int32_t classId = 1;
    Field fields;
    bool stripped = false;
};

/// Each of `guids` is 16 bytes.
std::string binaryFile(uint32_t format, const std::vector<BinaryObject>& objects,
                       const std::vector<std::string>& guids = {});

}  // namespace wavereel::test
