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

std::string withLineFeeds(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (size_t end = 0; (end = text.find('\r')) != std::string_view::npos;) {
        result.append(text.substr(0, end)).push_back('\n');
        text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    result.append(text);
    return result;
}

}  // namespace wavereel
