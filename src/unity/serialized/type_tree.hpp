#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/byte_cursor.hpp"
#include "unity/serialized/value_budget.hpp"

// A binary file describes each class that it holds as a tree of fields. Failures throw InputError, with no location.

namespace wavereel::unity {

struct TypeNode {
    std::string type;
    std::string name;
    int version = 1;
    uint32_t bytes = 0;    ///< Of a field that has no children.
    bool isArray = false;  ///< Then its children are the length and the element.
    bool aligns = false;   ///< What follows it starts at a multiple of four bytes.
    std::vector<TypeNode> children;
};

TypeNode readTypeTree(ByteCursor& cursor, uint64_t formatVersion);

/// An object's fields, in the form that YAML gives them. `guids` are those of the files that it may refer to.
Value readFields(const TypeNode& type, std::string_view bytes, std::span<const std::string> guids, ValueBudget& budget);

/// The digits of a GUID's 16 bytes.
std::string guidDigits(std::string_view bytes);

}  // namespace wavereel::unity
