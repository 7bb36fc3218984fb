#pragma once

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "unity/serialized/serialized_file.hpp"

namespace wavereel::test {

using testing::HasSubstr;

/// On one line, such as `{a:1,b:{2,3}}`.
inline std::string spelled(const unity::Value& value) {
    std::string text = (value.key.empty() ? "" : value.key + ":") + value.text;
    for (const unity::Value& item : value.items) text += (&item == value.items.data() ? "{" : ",") + spelled(item);
    return value.items.empty() ? text : text + "}";
}

inline std::string firstFieldsIn(std::string_view bytes) {
    return spelled(unity::parseSerializedFile(bytes, "a.asset").objects.at(0).fields);
}

/// Empty if the file is read.
inline std::string refusalOf(std::string_view bytes) {
    try {
        unity::parseSerializedFile(bytes, "a.asset");
        return {};
    } catch (const InputError& failure) {
        return failure.what();
    }
}

}  // namespace wavereel::test
