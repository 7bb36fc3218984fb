#include "assets/fbx/record_parsers.hpp"
#include "core/byte_cursor.hpp"
#include "core/limits.hpp"

namespace wavereel {
namespace {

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
    BinaryFbxParser(std::string_view bytes, FbxTally entries) : in_(bytes), size_(bytes.size()), entries_(entries) {}

    FbxFile parse() {
        constexpr size_t signatureBytes = 22;
        in_.take(signatureBytes);
        const char byteOrder = in_.read<char>();
        if (byteOrder == 1) throw InputError("big-endian FBX files are not supported; export it again");
        if (byteOrder != 0) throw damagedFbx("its header is wrong, as after a copy as text");
        FbxFile file{.version = in_.read<uint32_t>(), .isBinary = true};
        hasWideOffsets_ = file.version >= 7500;
        while (addRecord(file.root, 0)) {
        }
        return file;
    }

private:
    uint64_t takeOffset() { return hasWideOffsets_ ? in_.read<uint64_t>() : in_.read<uint32_t>(); }

    /// False at the record of zeros that ends a list.
    bool addRecord(FbxRecord& parent, int depth) {
        const uint64_t end = takeOffset();
        const uint64_t valueCount = takeOffset();
        takeOffset();  // The values' size.
        const std::string_view name = in_.take(in_.read<uint8_t>());
        if (end == 0) return false;
        if (end > size_) throw damagedFbx("it is cut short");
        if (depth > limits::nesting) throw damagedFbx("its records are nested too deeply");

        entries_.add(1);
        FbxRecord& record = parent.children.emplace_back(FbxRecord{.name = name});
        for (uint64_t i = 0; i < valueCount && in_.position() < end; ++i) record.values.push_back(takeValue());
        while (in_.position() < end && addRecord(record, depth + 1)) {
        }
        if (in_.position() > end) throw damagedFbx("a record runs past its own end");
        in_.take(end - in_.position());
        return true;
    }

    FbxValue takeValue() {
        entries_.add(1);
        const char type = in_.read<char>();
        switch (type) {
            case 'B':
            case 'C':
            case 'Z': return int64_t{in_.read<uint8_t>()};
            case 'Y': return int64_t{in_.read<int16_t>()};
            case 'I': return int64_t{in_.read<int32_t>()};
            case 'L': return in_.read<int64_t>();
            case 'F': return double{in_.read<float>()};
            case 'D': return in_.read<double>();
            case 'R':
            case 'S': return in_.take(in_.read<uint32_t>());
            default: return takeArray(type);
        }
    }

    FbxArray takeArray(char type) {
        constexpr uint64_t bestDeflateRatio = 1032;
        if (fbxElementBytes(type) == 0) throw damagedFbx("a value is of no known type");
        FbxArray array{.type = type, .count = in_.read<uint32_t>()};
        array.deflated = in_.read<uint32_t>() != 0;
        array.bytes = in_.take(in_.read<uint32_t>());
        if (array.count * fbxElementBytes(type) > array.bytes.size() * (array.deflated ? bestDeflateRatio : 1))
            throw damagedFbx("an array is shorter than it says");
        return array;
    }

    ByteCursor in_;
    size_t size_;
    FbxTally entries_;
    bool hasWideOffsets_ = false;
};

}  // namespace

std::optional<FbxFile> parseBinaryFbx(std::string_view bytes, FbxTally entries) {
    if (!bytes.starts_with("Kaydara FBX Binary")) return std::nullopt;
    return BinaryFbxParser(bytes, entries).parse();
}

}  // namespace wavereel
