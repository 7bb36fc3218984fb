#pragma once

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "core/error.hpp"

// An FBX file, binary or text, is a tree of named records. Ours point into the file's bytes, which must outlive them.

namespace wavereel {

/// Numbers as the file stores them; they are decoded when asked for.
struct FbxArray {
    static constexpr char text = 't';

    char type = text;  ///< Or a binary file's letter for the type of each number.
    uint32_t count = 0;
    bool deflated = false;
    std::string_view bytes;
};

using FbxValue = std::variant<int64_t, double, std::string_view, FbxArray>;

/// What is absent, or of another type, reads as empty or zero.
struct FbxRecord {
    std::string_view name;
    std::vector<FbxValue> values;
    std::vector<FbxRecord> children;

    bool exists() const { return !name.empty(); }

    /// The first child with this name.
    const FbxRecord& operator[](std::string_view child) const;

    std::string_view text(size_t index = 0) const;
    double number(size_t index = 0) const;
    int64_t integer(size_t index = 0) const;

    /// How many numbers the record says that its array has.
    size_t arraySize() const;

    /// For float, double, int32_t and int64_t. Throws InputError.
    template <class Number>
    std::vector<Number> array() const;
};

struct FbxFile {
    FbxRecord root;
    int64_t version = 0;  ///< 7400 for 7.4.
    bool isBinary = false;

    /// Before FBX 2011, objects go by their names, and a node holds its own mesh.
    bool isVersion6() const { return version < 7000; }
};

/// Records and values together; an array is one value. Two bytes of a file can take 64 in memory.
constexpr int64_t mostFbxEntries = 50'000'000;

/// Throws InputError, with no file name, for one that is cut short, damaged, too large or older than version 6.
FbxFile parseFbx(std::string_view bytes, int64_t mostEntries = mostFbxEntries);

/// A sum that compression, or an object that is connected many times, can take far past the file's size.
struct FbxTally {
    std::string_view what;
    int64_t limit = 0;
    size_t sum = 0;

    /// Throws InputError past the limit, so call it before the work that it counts.
    void add(size_t count);
};

InputError damagedFbx(std::string_view why, int line = 0);

}  // namespace wavereel
