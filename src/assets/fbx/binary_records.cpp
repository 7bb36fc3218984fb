#include <bit>
#include <cstring>

#include "assets/fbx/record_parsers.hpp"
#include "core/limits.hpp"

namespace wavereel {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as the file has them");

/// Of one number in an array; 0 if the letter is not an array's.
size_t fbxElementBytes(char type) {
    switch (type) {
        case 'b':
        case 'c': return 1;
        case 'f':
        case 'i': return 4;
        case 'd':
        case 'l': return 8;
        default: return 0;
    }
}

class BinaryFbxParser {
public:
    BinaryFbxParser(std::string_view bytes, FbxTally entries) : bytes_(bytes), entries_(entries) {}

    FbxFile parse() {
        constexpr size_t signatureBytes = 22;
        take(signatureBytes);
        const char byteOrder = take<char>();
        if (byteOrder == 1) throw InputError("big-endian FBX files are not supported; export it again");
        if (byteOrder != 0) throw damagedFbx("its header is wrong, as after a copy as text");
        FbxFile file{.version = take<uint32_t>(), .isBinary = true};
        hasWideOffsets_ = file.version >= 7500;
        while (addRecord(file.root, 0)) {
        }
        return file;
    }

private:
    std::string_view take(uint64_t count) {
        if (count > bytes_.size() - at_) throw damagedFbx("it is cut short");
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }

    template <class Number>
    Number take() {
        Number number{};
        std::memcpy(&number, take(sizeof(number)).data(), sizeof(number));
        return number;
    }

    uint64_t takeOffset() { return hasWideOffsets_ ? take<uint64_t>() : take<uint32_t>(); }

    /// False at the record of zeros that ends a list.
    bool addRecord(FbxRecord& parent, int depth) {
        const uint64_t end = takeOffset();
        const uint64_t valueCount = takeOffset();
        takeOffset();  // The values' size.
        const std::string_view name = take(take<uint8_t>());
        if (end == 0) return false;
        if (end > bytes_.size()) throw damagedFbx("it is cut short");
        if (depth > limits::nesting) throw damagedFbx("its records are nested too deeply");

        entries_.add(1);
        FbxRecord& record = parent.children.emplace_back(FbxRecord{.name = name});
        for (uint64_t i = 0; i < valueCount && at_ < end; ++i) record.values.push_back(takeValue());
        while (at_ < end && addRecord(record, depth + 1)) {
        }
        if (at_ > end) throw damagedFbx("a record runs past its own end");
        at_ = end;
        return true;
    }

    FbxValue takeValue() {
        entries_.add(1);
        const char type = take<char>();
        switch (type) {
            case 'B':
            case 'C':
            case 'Z': return int64_t{take<uint8_t>()};
            case 'Y': return int64_t{take<int16_t>()};
            case 'I': return int64_t{take<int32_t>()};
            case 'L': return take<int64_t>();
            case 'F': return double{take<float>()};
            case 'D': return take<double>();
            case 'R':
            case 'S': return take(take<uint32_t>());
            default: return takeArray(type);
        }
    }

    FbxArray takeArray(char type) {
        constexpr uint64_t bestDeflateRatio = 1032;
        if (fbxElementBytes(type) == 0) throw damagedFbx("a value is of no known type");
        FbxArray array{.type = type, .count = take<uint32_t>()};
        array.deflated = take<uint32_t>() != 0;
        array.bytes = take(take<uint32_t>());
        if (array.count * fbxElementBytes(type) > array.bytes.size() * (array.deflated ? bestDeflateRatio : 1))
            throw damagedFbx("an array is shorter than it says");
        return array;
    }

    std::string_view bytes_;
    FbxTally entries_;
    size_t at_ = 0;
    bool hasWideOffsets_ = false;
};

}  // namespace

std::optional<FbxFile> parseBinaryFbx(std::string_view bytes, FbxTally entries) {
    if (!bytes.starts_with("Kaydara FBX Binary")) return std::nullopt;
    return BinaryFbxParser(bytes, entries).parse();
}

}  // namespace wavereel
