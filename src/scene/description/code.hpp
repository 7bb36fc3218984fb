#pragma once

#include <algorithm>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "scene/animation/animated.hpp"

// The parts of a code panel, and the steps that a panel and a material share. docs/code.md says what each member means.

namespace wavereel {

struct ShaderSettings;  // scene/description/shader_settings.hpp

/// A line of a file: by its number from 1, or else by some text that it holds.
struct LineMark {
    int number = 0;
    std::string text;
    SourceLocation where;
};

/// A name that a source file should have.
struct CodeName {
    std::string text;
    SourceLocation where;
};

/// Some lines of a file: those of its `functions` and `regions`, or all; and of those, the `lines`.
struct LineChoice {
    std::vector<CodeName> functions;
    std::vector<CodeName> regions;
    std::vector<LineMark> lines;  ///< None, one, or the first and the last.
    bool isGiven = false;         ///< One of the keys is written, even if as an empty list.

    bool empty() const { return functions.empty() && regions.empty() && lines.empty(); }
};

/// A source file from a moment on. The first of a list also holds before its moment.
struct CodeStep {
    double at = 0;
    std::filesystem::path file;
    LineChoice shown;
    std::shared_ptr<const ShaderSettings> shader;  ///< Of a material's step.
    SourceLocation where;
};

/// Of one or more things in order of time, the last that has begun, or else the first.
template <class Timed>
auto inForceAt(const std::vector<Timed>& all, double time, double Timed::* start) {
    return std::prev(std::ranges::upper_bound(std::next(all.begin()), all.end(), time, {}, start));
}

struct CodeHighlight {
    double at = 0;
    LineChoice lines;
};

/// What a name in the code stands for, from a moment on.
struct UniformReading {
    double from = -std::numeric_limits<double>::infinity();
    AnimatedVec4 value;
    int components = 1;
    bool isColor = false;
};

struct CodeValue {
    CodeName name;
    std::optional<LineMark> line;
    int decimals = 2;
    std::vector<UniformReading> readings;  ///< In order of time. The first also holds before its moment.
    double least = 0;                      ///< Of 0 and its components while the panel shows, from samples.
    double most = 0;
};

}  // namespace wavereel
