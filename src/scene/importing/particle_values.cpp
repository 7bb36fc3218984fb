#include "scene/importing/particle_values.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/color.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/importing/colors.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

/// Beyond this a scene takes no particle's number.
constexpr double largestOfParticles = 1e6;

double heldForParticles(double number) {
    return std::clamp(number, -largestOfParticles, largestOfParticles);
}

/// A gradient's keys of colour, for "ctime", or of alpha, for "atime".
std::vector<double> gradientTimes(const unity::Value& gradient, std::string_view kind) {
    const int64_t count = gradient[kind == "ctime" ? "m_NumColorKeys" : "m_NumAlphaKeys"].integer(2);
    std::vector<double> times(std::clamp<int64_t>(count, 1, 8));
    for (size_t key = 0; key < times.size(); ++key)
        times[key] = std::clamp(gradient[fmt::format("{}{}", kind, key)].number() / 65535, 0.0, 1.0);
    return times;
}

glm::dvec4 gradientAt(const unity::Value& gradient, std::string_view kind, double share, bool justBefore) {
    const std::vector<double> times = gradientTimes(gradient, kind);
    const auto colorOf = [&](size_t key) { return gradient[fmt::format("key{}", key)].vector(glm::dvec4(1)); };
    const size_t next =
        std::ranges::find_if(times, [&](double time) { return justBefore ? time >= share : time > share; }) -
        times.begin();
    const bool isStepped = gradient["m_Mode"].integer() == 1;  // Each key holds up to its time.
    if (next == 0 || next == times.size() || isStepped) return colorOf(std::min(next, times.size() - 1));
    return glm::mix(colorOf(next - 1), colorOf(next), (share - times[next - 1]) / (times[next] - times[next - 1]));
}

std::vector<double> sortedShares(std::vector<double> shares) {
    shares.insert(shares.end(), {0, 1});
    std::ranges::sort(shares);
    shares.erase(std::ranges::unique(shares).begin(), shares.end());
    return shares;
}

}  // namespace

ParticleNumber::ParticleNumber(const unity::Value& value, double fallback)
    : low_(value["minCurve"]["m_Curve"]), high_(value["maxCurve"]["m_Curve"]) {
    enum State : uint8_t { Constant, OneCurve, TwoCurves, TwoConstants };
    const int64_t state = value["minMaxState"].integer();
    scales_ = glm::dvec2(heldForParticles(value["scalar"].number(value.number(fallback))));
    isCurve_ = state == OneCurve || state == TwoCurves;
    isRandom_ = state == TwoCurves || state == TwoConstants;
    if (state == OneCurve) low_ = high_;
    if (state != TwoConstants) return;
    if (value["minScalar"].isEmpty()) {  // Before Unity 2017, the curves held them.
        scales_ = {heldForParticles(scales_.x * low_.at(0)), heldForParticles(scales_.y * high_.at(0))};
    } else {
        scales_.x = heldForParticles(value["minScalar"].number());
    }
}

glm::dvec2 ParticleNumber::at(double share) const {
    if (!isCurve_) return scales_;
    return {heldForParticles(scales_.x * low_.at(share)), heldForParticles(scales_.y * high_.at(share))};
}

glm::dvec2 ParticleNumber::range() const {
    const int steps = isCurve_ ? 32 : 1;
    glm::dvec2 mean(0);
    for (int step = 0; step < steps; ++step) mean += at((step + 0.5) / steps) / static_cast<double>(steps);
    return {std::min(mean.x, mean.y), std::max(mean.x, mean.y)};
}

std::vector<double> ParticleNumber::shares() const {
    if (!isCurve_) return {0};
    std::vector<double> shares;
    for (const ClipCurve* curve : {&low_, &high_}) {
        for (const Sample& sample : flatten(*curve, 1)) shares.push_back(sample.time);
    }
    shares = sortedShares(std::move(shares));
    if (shares.size() <= limits::rampKeys) return shares;
    shares.resize(limits::rampKeys);
    for (size_t index = 0; index < shares.size(); ++index)
        shares[index] = static_cast<double>(index) / (limits::rampKeys - 1);
    return shares;
}

ParticleColor::ParticleColor(const unity::Value& value, bool isSrgb)
    : value_(value), mode_(value["minMaxState"].integer()), isSrgb_(isSrgb) {}

glm::dvec4 ParticleColor::at(double share, int end, bool justBefore) const {
    const bool isLow = end == 0 && isRandom() && !isPalette();
    glm::dvec4 color = value_[isLow ? "minColor" : "maxColor"].vector(glm::dvec4(1));
    if (isCurve() || isPalette()) {
        const unity::Value& gradient = value_[isLow ? "minGradient" : "maxGradient"];
        const double place = isPalette() ? end : share;
        color = gradientAt(gradient, "ctime", place, justBefore);
        color.a = gradientAt(gradient, "atime", place, justBefore).a;
    }
    color = glm::clamp(color, 0.0, 1.0);
    for (int part = 0; part < 3 && !isSrgb_; ++part)
        color[part] = color[part] < 1 ? srgbFromLinear(static_cast<float>(color[part])) : 1;
    return color;
}

std::vector<double> ParticleColor::shares() const {
    if (!isCurve()) return {0};
    std::vector<double> shares;
    for (const char* kind : {"ctime", "atime"}) {
        std::ranges::copy(gradientTimes(value_["maxGradient"], kind), std::back_inserter(shares));
        if (isRandom()) std::ranges::copy(gradientTimes(value_["minGradient"], kind), std::back_inserter(shares));
    }
    return sortedShares(std::move(shares));
}

Json rangeJson(const glm::dvec2& range) {
    Json ends = vectorJson({std::min(range.x, range.y), std::max(range.x, range.y), 0, 0}, 2);
    return ends.items[0].number == ends.items[1].number ? ends.items[0] : ends;
}

Json rampJson(const ParticleNumber& number, double factor) {
    Json keys = listJson();
    for (const double share : number.shares()) {
        const double value = std::clamp(factor * number.meanAt(share), 0.0, largestOfParticles);
        keys.items.push_back(vectorJson({share, value, 0, 0}, 2));
    }
    return keys;
}

Json rampJson(const ParticleColor& color, const glm::dvec4& factor) {
    Json keys = listJson();
    for (const double share : color.shares()) {
        const auto mean = [&](bool justBefore) {
            return factor * (color.at(share, 0, justBefore) + color.at(share, 1, justBefore)) / 2.0;
        };
        const auto add = [&](const glm::dvec4& value) {
            if (keys.items.size() < limits::rampKeys)
                keys.items.push_back(listJson({numberJson(share), colorJson(value)}));
        };
        if (share > 0 && glm::distance(mean(true), mean(false)) > 1e-3) add(mean(true));
        add(mean(false));
    }
    return keys;
}

}  // namespace wavereel::importing
