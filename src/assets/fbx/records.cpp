#include "assets/fbx/records.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <string>
#include <utility>

#include <fmt/format.h>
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

/// A piece at a time, so that a wrong count takes no more memory than the numbers that are really there.
template <class Number, class Stored>
std::vector<Number> binaryNumbersOf(const FbxArray& array) {
    const auto state = std::make_unique_for_overwrite<inflate_state>();
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    state->next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(array.bytes.data()));  // It is only read.
    state->avail_in = array.bytes.size();

    std::vector<Number> numbers;
    numbers.reserve(std::min<size_t>(array.count, array.bytes.size()));
    std::vector<Stored> piece;
    while (numbers.size() < array.count) {
        piece.resize(std::min<size_t>(array.count - numbers.size(), 1 << 16));
        state->next_out = reinterpret_cast<uint8_t*>(piece.data());
        state->avail_out = piece.size() * sizeof(Stored);
        if (!array.deflated) {
            std::memcpy(piece.data(), &array.bytes[numbers.size() * sizeof(Stored)], state->avail_out);
        } else if (isal_inflate(state.get()) != ISAL_DECOMP_OK || state->avail_out != 0) {
            throw damagedFbx("an array cannot be decompressed");
        }
        std::ranges::transform(piece, std::back_inserter(numbers), fbxNumberAs<Number, Stored>);
    }
    if (array.deflated && !numbers.empty() &&
        (isal_inflate(state.get()) != ISAL_DECOMP_OK || state->block_state != ISAL_BLOCK_FINISH))
        throw damagedFbx("an array cannot be decompressed");
    return numbers;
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
    FbxTally{"the numbers in an array", mostFbxArrayNumbers}.add(arraySize());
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

FbxFile parseFbx(std::string_view bytes, int64_t mostEntries) {
    const FbxTally entries{"the file's records and values", mostEntries};
    std::optional<FbxFile> binary = parseBinaryFbx(bytes, entries);
    FbxFile file = binary ? std::move(*binary) : parseTextFbx(bytes, entries);
    if (file.version < 6000) {
        throw InputError(file.version > 0 ? "cannot read this as FBX 6 or later; export it in a newer version"
                                          : "cannot read this as FBX 6 or later: it states no version");
    }
    if (!file.root["Connections"].exists()) throw damagedFbx("it is cut short");
    return file;
}

void FbxTally::add(size_t count) {
    sum += count;
    if (std::cmp_greater(sum, limit))
        throw InputError(fmt::format("{} come to {}, and the limit is {}", what, sum, limit));
}

InputError damagedFbx(std::string_view why, int line) {
    return {SourceLocation{.line = line}, fmt::format("the FBX file is damaged: {}; copy or export it again", why)};
}

}  // namespace wavereel
