#pragma once

#include <cmath>
#include <string>

#include <fmt/format.h>

namespace wavereel {

/// With a true minus sign, and none before a zero.
inline std::string numberAsShown(double value, int decimals) {
    const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
    const bool negative = value < 0 && digits.find_first_not_of("0.") != std::string::npos;
    return negative ? "−" + digits : digits;
}

}  // namespace wavereel
