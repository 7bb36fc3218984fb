#pragma once

#include <string>
#include <string_view>

namespace wavereel {

/// Whether a file is the stand-in that a checkout without Git LFS has for a large one.
bool isLfsPointer(std::string_view bytes);

/// What to call one, after "it is".
constexpr std::string_view lfsPointerKind = "a Git LFS pointer (`git lfs pull` fetches the real file)";

/// A text file without its byte-order mark. Throws InputError, which blames `fileName`, for UTF-16 or an LFS pointer.
std::string_view textOfFile(std::string_view bytes, const std::string& fileName);

/// With a line feed for each of Windows' and the classic Mac's line ends.
std::string withLineFeeds(std::string_view text);

}  // namespace wavereel
