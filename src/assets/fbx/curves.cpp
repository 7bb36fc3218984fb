#include "assets/fbx/curves.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wavereel {
namespace {

/// The bits of `KeyAttrFlags`.
enum FbxKeyFlag : uint32_t {
    KeyHolds = 0x2,
    KeyIsCubic = 0x8,
    KeyHoldsNext = 0x100,
    KeyStatesSlopes = 0x400,
    KeyNeverOvershoots = 0x4000,
    KeyWeighsOut = 0x100'0000,
    KeyWeighsNextIn = 0x200'0000,
};

/// Four for each run of keys: the slope out, the next key's slope in, both weights in one, and one that is unused.
/// Text files of FBX 7.2 and later write each float's bits as an integer.
std::vector<float> fbxKeyAttributesOf(const FbxRecord& record, const FbxFile& file) {
    if (file.isBinary || file.version < 7200) return record.array<float>();
    std::vector<float> attributes;
    for (const int32_t bits : record.array<int32_t>()) attributes.push_back(std::bit_cast<float>(bits));
    return attributes;
}

double cubicBezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

}  // namespace

FbxCurve::FbxCurve(const FbxObject& source, const FbxDocument& document) {
    const std::vector<int64_t> ticks = source.record["KeyTime"].array<int64_t>();
    const std::vector<float> values = source.record["KeyValueFloat"].array<float>();
    if (ticks.size() != values.size()) throw damagedFbx("a curve has more times than values, or fewer");
    if (!std::ranges::is_sorted(ticks)) throw damagedFbx("a curve's keys are out of order");
    keys_.reserve(ticks.size());
    for (size_t i = 0; i < ticks.size(); ++i) {
        keys_.push_back({.time = static_cast<double>(ticks[i]) * document.secondsPerTick(), .value = values[i]});
    }
    readSpans(source.record, document.file());
}

size_t FbxCurve::statedKeyCount(const FbxObject& source) {
    size_t count = source.record.children.size();
    for (const FbxRecord& list : source.record.children) {
        count = std::max(count, list.arraySize() / (list.name == "KeyAttrDataFloat" ? 4 : 1));
    }
    return count;
}

void FbxCurve::readSpans(const FbxRecord& record, const FbxFile& file) {
    const std::vector<int32_t> runs = record["KeyAttrRefCount"].array<int32_t>();
    const std::vector<int32_t> flags = record["KeyAttrFlags"].array<int32_t>();
    const std::vector<float> attributes = fbxKeyAttributesOf(record["KeyAttrDataFloat"], file);
    size_t index = 0;
    for (size_t run = 0; run < std::min({runs.size(), flags.size(), attributes.size() / 4}); ++run) {
        const auto has = [&](FbxKeyFlag flag) { return (static_cast<uint32_t>(flags[run]) & flag) != 0; };
        const auto weight = [&](int shift) {
            return std::min(
                static_cast<float>(std::bit_cast<uint32_t>(attributes[4 * run + 2]) >> shift & 0xFFFF) / 1e4f, 1.0f);
        };
        for (int left = runs[run]; left > 0 && index < keys_.size(); --left, ++index) {
            Key& key = keys_[index];
            if (has(KeyHolds)) key.span = has(KeyHoldsNext) ? Span::HoldNext : Span::Hold;
            if (has(KeyHolds) || !has(KeyIsCubic)) continue;
            key.span = Span::Cubic;
            key.slopeOut = attributes[4 * run];
            if (!has(KeyStatesSlopes)) key.slopeIn = key.slopeOut = automaticSlope(index, !has(KeyNeverOvershoots));
            if (has(KeyWeighsOut)) key.weightOut = weight(0);
            if (index + 1 == keys_.size()) continue;
            keys_[index + 1].slopeIn = attributes[4 * run + 1];
            if (has(KeyWeighsNextIn)) keys_[index + 1].weightIn = weight(16);
        }
    }
}

float FbxCurve::automaticSlope(size_t index, bool mayOvershoot) const {
    const auto slope = [](const Key& from, const Key& to) {
        return to.time > from.time ? static_cast<float>((to.value - from.value) / (to.time - from.time)) : 0.0f;
    };
    const Key& before = keys_[index == 0 ? 0 : index - 1];
    const Key& after = keys_[std::min(index + 1, keys_.size() - 1)];
    if (mayOvershoot) return slope(before, after);
    // Fritsch and Carlson: a cubic is monotone if its slopes are at most three times its chord's.
    const float in = slope(before, keys_[index]);
    const float out = slope(keys_[index], after);
    if (!(in * out > 0)) return 0;
    return std::copysign(std::min({std::abs(slope(before, after)), 3 * std::abs(in), 3 * std::abs(out)}), in);
}

double FbxCurve::at(double time) const {
    const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
    if (next == keys_.begin()) return next->value;
    const Key& key = *std::prev(next);
    if (next == keys_.end() || time == key.time || key.span == Span::Hold) return key.value;
    if (key.span == Span::HoldNext) return next->value;
    const double length = next->time - key.time;
    double part = (time - key.time) / length;
    if (key.span == Span::Line) return std::lerp(double{key.value}, double{next->value}, part);

    if (key.weightOut != Key().weightOut || next->weightIn != Key().weightIn) {
        // Time is then a cubic of the parameter too, and one that never falls.
        double parameter = 0;
        for (int bit = 1; bit <= 24; ++bit) {
            const double trial = parameter + std::ldexp(1.0, -bit);
            if (cubicBezier(0, key.weightOut, 1 - next->weightIn, 1, trial) <= part) parameter = trial;
        }
        part = parameter;
    }
    return cubicBezier(key.value, key.value + key.slopeOut * key.weightOut * length,
                       next->value - next->slopeIn * next->weightIn * length, next->value, part);
}

void FbxCurve::addSampleTimes(double start, double stop, bool alsoAlongLines, size_t most,
                              std::vector<double>& times) const {
    constexpr double samplesPerSecond = 120;
    constexpr double mostSamplesInSpan = 1024;
    // Keys this close are baked, and the angles of one say nothing about the way to the next: they may jump a turn.
    constexpr double bakedSpan = 1 / 19.0;
    const auto add = [&](double time) {
        if (time > start && time < stop) times.push_back(time);
    };
    auto key = std::ranges::upper_bound(keys_, start, {}, &Key::time);
    if (key != keys_.begin()) --key;
    for (; key != keys_.end() && key->time < stop && times.size() <= most; ++key) {
        add(key->time);
        const auto next = std::next(key);
        if (next == keys_.end()) break;
        const bool changes = next->value != key->value;
        const double instant = 1e-6 * (1 + next->time - start);  // Still apart from its key as a float.
        if (changes && key->span == Span::Hold && next->time - instant > key->time) add(next->time - instant);
        if (changes && key->span == Span::HoldNext && key->time + instant < next->time) add(key->time + instant);

        const bool bends = key->span == Span::Cubic ? changes || key->slopeOut != 0 || next->slopeIn != 0
                                                    : key->span == Span::Line && changes && alsoAlongLines;
        if (!bends || next->time - key->time < bakedSpan) continue;
        // On one grid for all curves, so that a node's nine share their samples.
        const double first = std::floor((std::max(key->time, start) - start) * samplesPerSecond) + 1;
        const double count = std::ceil((std::min(next->time, stop) - start) * samplesPerSecond) - first;
        const double stride = std::max(std::ceil(count / mostSamplesInSpan), 1.0);
        for (int i = 0; i * stride < count; ++i) add(start + (first + i * stride) / samplesPerSecond);
    }
}

}  // namespace wavereel
