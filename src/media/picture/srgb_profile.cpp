// A display profile of version 4, with a matrix and curves, laid out as ICC.1 says.

#include "media/picture/srgb_profile.hpp"

#include <cmath>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "assets/file_signature.hpp"

namespace wavereel {
namespace {

std::string iccNumbers(std::initializer_list<double> numbers) {
    std::string bytes;
    for (const double number : numbers) bytes += bigEndianBytes(static_cast<uint32_t>(std::lround(number * 65536)));
    return bytes;
}

std::string iccValue(std::string_view type, std::string_view data) {
    return std::string(type).append(4, '\0').append(data);
}

/// One record, in UTF-16. An even number of letters keeps what follows aligned.
std::string iccText(std::string_view ascii) {
    std::string data = bigEndianBytes(1) + bigEndianBytes(12) + "enUS";
    data += bigEndianBytes(2 * ascii.size()) + bigEndianBytes(28);
    for (const char letter : ascii) data.append({'\0', letter});
    return iccValue("mluc", data);
}

std::string buildSrgbProfile() {
    const std::string d50 = iccNumbers({0.9642, 1, 0.8249});
    const std::string curve =
        iccValue("para", bigEndianBytes(3 << 16) + iccNumbers({2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045}));
    const std::pair<std::string_view, std::string> tags[] = {
        {"desc", iccText("sRGB")},
        {"cprt", iccText("No copyright")},
        {"wtpt", iccValue("XYZ ", d50)},
        // Bradford's transform from D65 to D50, and the primaries after it.
        {"chad", iccValue("sf32", iccNumbers({1.04788, 0.02292, -0.05022, 0.02959, 0.99048, -0.01707, -0.00925, 0.01508,
                                              0.75168}))},
        {"rXYZ", iccValue("XYZ ", iccNumbers({0.43604, 0.22249, 0.01392}))},
        {"gXYZ", iccValue("XYZ ", iccNumbers({0.38512, 0.71690, 0.09706}))},
        {"bXYZ", iccValue("XYZ ", iccNumbers({0.14304, 0.06061, 0.71392}))},
        {"rTRC", curve},
        {"gTRC", curve},
        {"bTRC", curve},
    };

    constexpr size_t headerBytes = 128;
    const size_t valuesAt = headerBytes + 4 + 12 * std::size(tags);
    std::string table = bigEndianBytes(std::size(tags));
    std::string values;
    for (const auto& [name, value] : tags) {
        table.append(name).append(bigEndianBytes(valuesAt + values.size())).append(bigEndianBytes(value.size()));
        values += value;
    }

    std::string header(headerBytes, '\0');
    const auto put = [&](size_t at, std::string_view bytes) { header.replace(at, bytes.size(), bytes); };
    put(0, bigEndianBytes(valuesAt + values.size()));
    put(8, "\x04\x30");  // Version 4.3.
    put(12, "mntrRGB XYZ ");
    put(24, bigEndianBytes(2024 << 16 | 1) + bigEndianBytes(1 << 16));  // A date that never changes.
    put(36, "acsp");
    put(68, d50);
    return header + table + values;
}

}  // namespace

const std::string& srgbProfile() {
    static const std::string profile = buildSrgbProfile();
    return profile;
}

}  // namespace wavereel
