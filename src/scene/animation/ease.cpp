#include "scene/animation/ease.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

// The families have the shapes that Robert Penner's easing equations made usual.

namespace wavereel {
namespace {

using EaseFamily = Ease::Family;

/// Ten doublings, lowered to start at 0 so that the curve has no jump.
double exponentialRise(double x) {
    return (std::exp2(10 * x) - 1) / 1023;
}

/// A fall to 1, and three bounces that each last half as long as the one before.
double bouncing(double x) {
    const double time = 2.75 * x;  // In lengths of the fall.
    double apex = 0;
    double half = 1;
    for (int bounce = 0; bounce < 3 && time > apex + half; ++bounce) {
        apex += 1.5 * half;
        half /= 2;
    }
    return 1 - half * half + (time - apex) * (time - apex);
}

/// A family's curve with the slow part first. Half of a curve swings more widely, to look like a whole one.
double easedIn(EaseFamily family, double x, bool isHalf) {
    constexpr double pullBack = 1.70158;  // Overshoots by a tenth.
    switch (family) {
        case EaseFamily::Sine: return 1 - std::cos(x * std::numbers::pi / 2);
        case EaseFamily::Quad: return x * x;
        case EaseFamily::Cubic: return x * x * x;
        case EaseFamily::Quart: return x * x * x * x;
        case EaseFamily::Quint: return x * x * x * x * x;
        case EaseFamily::Expo: return exponentialRise(x);
        case EaseFamily::Circ: return 1 - std::sqrt(1 - x * x);
        case EaseFamily::Back: return x * x * (x - (isHalf ? 1.525 : 1) * pullBack * (1 - x));
        case EaseFamily::Elastic:
            return exponentialRise(x) * std::cos(2 * std::numbers::pi * (1 - x) / (isHalf ? 0.45 : 0.3));
        case EaseFamily::Bounce: return 1 - bouncing(1 - x);
        default: return x;
    }
}

double bezierAt(const std::array<double, 4>& handles, double x) {
    const auto along = [](double first, double second, double s) {
        return 3 * (1 - s) * s * std::lerp(first, second, s) + s * s * s;
    };
    // Newton's method would stall where the curve stands upright.
    constexpr int halvings = 48;
    double low = 0;
    double high = 1;
    for (int halving = 0; halving < halvings; ++halving) {
        const double middle = std::midpoint(low, high);
        (along(handles[0], handles[2], middle) < x ? low : high) = middle;
    }
    return along(handles[1], handles[3], low);
}

struct NamedEases {
    std::vector<std::string> names{"linear", "smooth", "step"};
    std::vector<Ease> eases{{EaseFamily::Linear}, {EaseFamily::Smooth}, {EaseFamily::Step}};

    NamedEases() {
        using enum Ease::Family;
        const std::pair<const char*, EaseFamily> families[]{
            {"sine", Sine}, {"quad", Quad}, {"cubic", Cubic}, {"quart", Quart},     {"quint", Quint},
            {"expo", Expo}, {"circ", Circ}, {"back", Back},   {"elastic", Elastic}, {"bounce", Bounce}};
        const std::pair<std::string, Ease::Ends> prefixes[]{
            {"in_", Ease::Ends::In}, {"out_", Ease::Ends::Out}, {"in_out_", Ease::Ends::InOut}};
        for (const auto& [name, family] : families) {
            for (const auto& [prefix, ends] : prefixes) {
                names.push_back(prefix + name);
                eases.push_back({family, ends});
            }
        }
    }
};

const NamedEases& namedEases() {
    static const NamedEases named;
    return named;
}

}  // namespace

double Ease::at(double part) const {
    if (family == Family::Linear) return part;
    if (family == Family::Step || part <= 0) return 0;
    if (family == Family::Smooth) return part * part * (3 - 2 * part);
    if (part >= 1) return 1;
    if (family == Family::Bezier) return bezierAt(handles, part);
    if (ends == Ends::In) return easedIn(family, part, false);
    if (ends == Ends::Out) return 1 - easedIn(family, 1 - part, false);
    return part < 0.5 ? easedIn(family, 2 * part, true) / 2 : 1 - easedIn(family, 2 - 2 * part, true) / 2;
}

std::optional<double> Ease::integral(double part) const {
    switch (family) {
        case Family::Linear: return part * part / 2;
        case Family::Smooth: return part * part * part * (1 - part / 2);
        case Family::Step: return 0;
        default: return std::nullopt;
    }
}

std::span<const std::string> easeNames() {
    return namedEases().names;
}

std::optional<Ease> easeNamed(std::string_view name) {
    const auto& [names, eases] = namedEases();
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(eases[found - names.begin()]);
}

}  // namespace wavereel
