#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "scene/animation/animated.hpp"
#include "scene/animation/range.hpp"
#include "scene/document/json.hpp"

namespace wavereel {

class Program;
class Reader;

/// Compiles a document's expressions. A param is read when it is first needed, so their order does not matter.
class Expressions {
public:
    explicit Expressions(Reader& reader) : reader_(reader) {}

    /// The expression in a string; nothing if it, or a param that it uses, has a mistake, which is reported. A
    /// constant is returned as it is, for the caller to check; anything else is held inside the range.
    std::optional<AnimatedNumber> compile(const Json& text, Range range);

    /// The value of a member of `params`; nothing after a mistake.
    std::optional<AnimatedNumber> param(const Json& definition);

    /// Each different expression that depends on time.
    const std::vector<AnimatedNumber>& animated() const { return animated_; }

    /// How many expressions so far depend on `i`; compare before and after to learn whether something does.
    int usesOfCopy() const { return usesOfCopy_; }

private:
    struct Definition {
        bool isBeingRead = true;
        std::optional<AnimatedNumber> value;
    };

    /// These throw InputError. Null or nothing stands for a mistake in a param.
    std::shared_ptr<const Program> build(const std::string& text);
    std::optional<AnimatedNumber> valueOf(const std::string& name);

    Reader& reader_;
    std::unordered_map<std::string, std::shared_ptr<const Program>> programs_;
    std::unordered_map<const Json*, Definition> definitions_;
    std::vector<AnimatedNumber> animated_;
    int usesOfCopy_ = 0;
    int depth_ = 0;
};

}  // namespace wavereel
