#pragma once

#include <cstring>
#include <filesystem>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "core/error.hpp"

// Values as bytes, which only this very build reads back. It takes strings, paths, vectors, pairs, optionals, whatever
// can be copied byte by byte, and any struct for which `membersOf` ties the members together.

namespace wavereel {

inline auto membersOf(Diagnostic& it) {
    return std::tie(it.severity, it.where.file, it.where.line, it.where.column, it.message);
}

template <class First, class Second>
auto membersOf(std::pair<First, Second>& it) {
    return std::tie(it.first, it.second);
}

/// Both directions in one: `copy` is given the place and size of each run of bytes, to read or to fill.
template <class Value, class Copy>
void transfer(Value& value, const Copy& copy) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        copy(&value, sizeof value);
    } else if constexpr (std::is_same_v<Value, std::filesystem::path>) {
        std::string text = value;
        transfer(text, copy);
        value = text;
    } else if constexpr (requires { value.has_value(); }) {
        bool present = value.has_value();
        transfer(present, copy);
        if (present) transfer(value ? *value : value.emplace(), copy);
    } else if constexpr (requires { value.resize(0); }) {
        size_t size = value.size();
        transfer(size, copy);
        value.resize(size);
        for (auto& item : value) transfer(item, copy);
    } else {
        std::apply([&](auto&... members) { (transfer(members, copy), ...); }, membersOf(value));
    }
}

template <class Value>
std::string packed(Value value) {
    std::string bytes;
    transfer(value, [&](const void* place, size_t size) { bytes.append(static_cast<const char*>(place), size); });
    return bytes;
}

/// Throws MachineError if the bytes end too soon.
template <class Value>
Value unpacked(std::string_view bytes) {
    Value value;
    transfer(value, [&](void* place, size_t size) {
        if (size > bytes.size()) throw MachineError("the results from before a timeout were lost");
        std::memcpy(place, bytes.data(), size);
        bytes.remove_prefix(size);
    });
    return value;
}

}  // namespace wavereel
