#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wavereel {

/// What a file is, if its first bytes show a kind that is often mistaken for another: "a DDS texture", "a web page".
/// The words follow "it is" in a message.
std::optional<std::string_view> foreignKindOf(std::string_view bytes);

enum class ByteOrder { Little, Big };

/// An unsigned number of up to four bytes in a file's header; 0 if the file ends before it does.
uint32_t numberAt(std::string_view bytes, size_t offset, size_t size, ByteOrder order);

/// Four bytes, the highest first.
std::string bigEndianBytes(uint32_t number);

}  // namespace wavereel
