#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assets/samples.hpp"

namespace wavereel::test {

std::vector<int> redsOf(const Image& image);

/// The message that decoding throws; empty if it does not.
std::string imageRefusal(std::string_view bytes);

/// `number` is `bigEndian` or `littleEndian`.
std::string exifWith(int orientation, std::string (*number)(uint32_t, int));

/// The file must open, also with more bytes after it, and no shorter part of it may. With any byte changed, it must
/// open or be refused, and nothing else.
void expectEveryCutRefused(const std::string& file);

}  // namespace wavereel::test
