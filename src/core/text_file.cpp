#include "core/text_file.hpp"

#include "core/error.hpp"

namespace wavereel {

bool isLfsPointer(std::string_view bytes) {
    return bytes.starts_with("version https://git-lfs");
}

std::string_view textOfFile(std::string_view bytes, const std::string& fileName) {
    if (isLfsPointer(bytes)) throw InputError({fileName}, "this is " + std::string(lfsPointerKind));
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw InputError({fileName}, "this file is in UTF-16; save it as UTF-8");
    }
    return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

}  // namespace wavereel
