#include "assets/fbx/records.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <string>

#include <fmt/core.h>
#include <isa-l/igzip_lib.h>

#include "assets/fbx/record_parsers.hpp"

namespace wavereel {
namespace {

/// A colour for each corner of the largest mesh.
constexpr int64_t mostFbxArrayNumbers = 600'000'000;

/// A real that no integer of the type can hold becomes 0.
template <class Number, class Stored>
Number fbxNumberAs(Stored stored) {
    if constexpr (std::is_integral_v<Number> && std::is_floating_point_v<Stored>) {
        if (!(std::abs(stored) < static_cast<Stored>(std::numeric_limits<Number>::max()))) return 0;
    }
    return static_cast<Number>(stored);
}

template <class Number>
Number fbxValueAs(const FbxValue& value) {
    if (const auto* integer = std::get_if<int64_t>(&value)) return fbxNumberAs<Number>(*integer);
    if (const auto* real = std::get_if<double>(&value)) return fbxNumberAs<Number>(*real);
    return 0;
}

template <class Stored>
std::vector<Stored> storedNumbersOf(const FbxArray& array) {
    std::vector<Stored> numbers(array.count);
    const size_t size = numbers.size() * sizeof(Stored);
    if (size == 0) return numbers;
    if (!array.deflated) {
        std::memcpy(numbers.data(), array.bytes.data(), size);
        return numbers;
    }
    const auto state = std::make_unique_for_overwrite<inflate_state>();
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    state->next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(array.bytes.data()));  // It is only read.
    state->avail_in = array.bytes.size();
    state->next_out = reinterpret_cast<uint8_t*>(numbers.data());
    state->avail_out = std::min<size_t>(size, std::numeric_limits<uint32_t>::max());
    if (isal_inflate_stateless(state.get()) != ISAL_DECOMP_OK || state->total_out != size)
        throw damagedFbx("an array cannot be decompressed");
    return numbers;
}

template <class Number, class Stored>
std::vector<Number> binaryNumbersOf(const FbxArray& array) {
    if constexpr (std::is_same_v<Number, Stored>) {
        return storedNumbersOf<Stored>(array);
    } else {
        std::vector<Number> numbers(array.count);
        std::ranges::transform(storedNumbersOf<Stored>(array), numbers.begin(), fbxNumberAs<Number, Stored>);
        return numbers;
    }
}

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
    static const FbxRecord absent;
    const auto found = std::ranges::find(children, child, &FbxRecord::name);
    return found == children.end() ? absent : *found;
}

std::string_view FbxRecord::text(size_t index) const {
    const auto* text = index < values.size() ? std::get_if<std::string_view>(&values[index]) : nullptr;
    return text == nullptr ? std::string_view() : *text;
}

double FbxRecord::number(size_t index) const {
    return index < values.size() ? fbxValueAs<double>(values[index]) : 0;
}

int64_t FbxRecord::integer(size_t index) const {
    return index < values.size() ? fbxValueAs<int64_t>(values[index]) : 0;
}

size_t FbxRecord::arraySize() const {
    const auto* array = values.empty() ? nullptr : std::get_if<FbxArray>(&values.front());
    return array == nullptr ? values.size() : array->count;
}

template <class Number>
std::vector<Number> FbxRecord::array() const {
    if (arraySize() > mostFbxArrayNumbers) {
        throw InputError(fmt::format("an array has {} numbers, and the limit is {}", arraySize(), mostFbxArrayNumbers));
    }
    std::vector<Number> numbers;
    const auto* array = values.empty() ? nullptr : std::get_if<FbxArray>(&values.front());
    if (array == nullptr) {
        for (const FbxValue& value : values) numbers.push_back(fbxValueAs<Number>(value));
        return numbers;
    }
    switch (array->type) {
        case FbxArray::text: break;
        case 'd': return binaryNumbersOf<Number, double>(*array);
        case 'f': return binaryNumbersOf<Number, float>(*array);
        case 'l': return binaryNumbersOf<Number, int64_t>(*array);
        case 'i': return binaryNumbersOf<Number, int32_t>(*array);
        default: return binaryNumbersOf<Number, uint8_t>(*array);
    }
    numbers.reserve(array->count);
    std::string_view rest = array->bytes;
    while (const std::optional<FbxValue> value = takeFbxNumber(rest)) numbers.push_back(fbxValueAs<Number>(*value));
    return numbers;
}

template std::vector<float> FbxRecord::array() const;
template std::vector<double> FbxRecord::array() const;
template std::vector<int32_t> FbxRecord::array() const;
template std::vector<int64_t> FbxRecord::array() const;

FbxFile parseFbx(std::string_view bytes) {
    std::optional<FbxFile> binary = parseBinaryFbx(bytes);
    FbxFile file = binary ? std::move(*binary) : parseTextFbx(bytes);
    if (file.version < 7000) {
        throw InputError(file.version > 0 ? "cannot read this as FBX 2011 or later; export it in a newer version"
                                          : "cannot read this as FBX 2011 or later: it states no version");
    }
    if (!file.root["Connections"].exists()) throw damagedFbx("it is cut short");
    return file;
}

InputError damagedFbx(std::string_view why, int line) {
    return {SourceLocation{.line = line}, fmt::format("the FBX file is damaged: {}; copy or export it again", why)};
}

}  // namespace wavereel
