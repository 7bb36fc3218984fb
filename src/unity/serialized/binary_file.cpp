#include "unity/serialized/binary_file.hpp"

#include <map>

#include <fmt/format.h>

#include "unity/serialized/type_tree.hpp"

namespace wavereel::unity {
namespace {

constexpr uint64_t formatOfUnity5 = 14;
constexpr uint64_t newestFormat = 22;

/// The file is a header; tables of types, objects, scripts and other files; and the objects' data.
class BinaryReader {
public:
    explicit BinaryReader(std::string_view bytes) : bytes_(bytes), cursor_(bytes) {}

    SerializedFile run() {
        readHeader();
        readEach([&] { readType(); });
        readEach([&] { readObjectEntry(); });
        readEach([&] { skipScript(); });
        readEach([&] { readOtherFile(); });

        SerializedFile file;
        ValueBudget budget(bytes_.size());
        for (const Entry& entry : entries_) {
            file.objects.push_back({.id = entry.id,
                                    .type = entry.type->tree.type,
                                    .stripped = entry.stripped,
                                    .fields = readFields(entry.type->tree, entry.data, guids_, budget)});
        }
        return file;
    }

private:
    struct Type {
        TypeNode tree;
        bool stripped = false;
    };

    struct Entry {
        int64_t id = 0;
        std::string_view data;
        const Type* type = nullptr;
        bool stripped = false;
    };

    template <class Read>
    void readEach(const Read& read) {
        for (auto left = cursor_.read<uint32_t>(); left > 0; --left) read();
    }

    void readHeader() {
        cursor_.take(8);  // The sizes of the tables and the file.
        format_ = cursor_.readBigEndian(4);
        if (format_ < formatOfUnity5 || format_ > newestFormat) {
            throw InputError(fmt::format(
                "this binary file has format {}, and only those of Unity 5 to 6 are read ({} to {}); have Unity save "
                "it as text, with Asset Serialization set to Force Text",
                format_, formatOfUnity5, newestFormat));
        }
        dataStart_ = cursor_.readBigEndian(4);
        const bool isBigEndian = cursor_.take(4).front() != 0;
        if (format_ >= 22) {
            cursor_.take(12);  // The same sizes, with room for more.
            dataStart_ = cursor_.readBigEndian(8);
            cursor_.take(8);
        }
        cursor_.readText();  // Unity's version.
        cursor_.take(4);     // The platform.
        if (cursor_.read<uint8_t>() == 0 || isBigEndian) {
            throw InputError("this file is from a built game, and only those of a project are read");
        }
    }

    void readType() {
        constexpr int32_t monoBehaviour = 114;
        const auto classId = cursor_.read<int32_t>();
        Type& type = types_[format_ >= 16 ? static_cast<int32_t>(types_.size()) : classId];
        if (format_ >= 16) type.stripped = cursor_.read<uint8_t>() != 0;
        if (format_ >= 17) cursor_.take(2);  // Its script's index.
        const bool isScript = format_ >= 16 ? classId == monoBehaviour : classId < 0;
        cursor_.take(isScript ? 32 : 16);  // Hashes.
        type.tree = readTypeTree(cursor_, format_);
        if (format_ >= 21) readEach([&] { cursor_.take(4); });  // The types that it depends on.
    }

    void readObjectEntry() {
        cursor_.alignToFour();
        Entry entry{.id = cursor_.read<int64_t>()};
        ByteCursor data(bytes_);
        data.take(dataStart_);
        data.take(format_ >= 22 ? cursor_.read<uint64_t>() : cursor_.read<uint32_t>());
        entry.data = data.take(cursor_.read<uint32_t>());
        const auto type = types_.find(cursor_.read<int32_t>());
        if (type == types_.end()) throw InputError("this binary file is damaged: an object has no type");
        entry.type = &type->second;
        if (format_ < 16) cursor_.take(2);  // Its class.
        if (format_ < 17) cursor_.take(2);  // Its script's index.
        entry.stripped = format_ == 15 || format_ == 16 ? cursor_.read<uint8_t>() != 0 : entry.type->stripped;
        entries_.push_back(entry);
    }

    void skipScript() {
        cursor_.take(4);
        cursor_.alignToFour();
        cursor_.take(8);
    }

    void readOtherFile() {
        cursor_.readText();
        guids_.push_back(guidDigits(cursor_.take(16)));
        cursor_.take(4);     // Its kind.
        cursor_.readText();  // Its path, which only built games use.
    }

    std::string_view bytes_;
    ByteCursor cursor_;
    uint64_t format_ = 0;
    uint64_t dataStart_ = 0;
    std::map<int32_t, Type> types_;  ///< By index, or before format 16 by class.
    std::vector<Entry> entries_;
    std::vector<std::string> guids_;
};

}  // namespace

bool isBinaryFile(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.substr(8, 3) == std::string_view("\0\0\0", 3) && bytes[11] != 0;
}

SerializedFile parseBinaryObjects(std::string_view bytes) {
    return BinaryReader(bytes).run();
}

}  // namespace wavereel::unity
