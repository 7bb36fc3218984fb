#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "scene/animation/animated.hpp"
#include "scene/animation/range.hpp"
#include "scene/document/json.hpp"

namespace wavereel {

class Program;
class Reader;

/// What sort of value something is written as.
struct ValueShape {
    size_t size = 1;
    bool isColor = false;   ///< It is hexadecimal, or made from such a param.
    bool isBroken = false;  ///< It uses a param that has a mistake.
};

struct ParamValue {
    std::vector<AnimatedNumber> parts;  ///< From 1 to 4.
    bool isColor = false;
};

/// Why a param or a marker cannot have a name; empty if it can.
std::string faultOfName(std::string_view name);

/// Compiles a document's expressions. A param is read when it is first needed, so their order does not matter.
class Expressions {
public:
    explicit Expressions(Reader& reader) : reader_(reader) {}

    /// The expression in a string; nothing if it, or a param that it uses, has a mistake, which is reported. A
    /// constant is returned as it is, for the caller to check; anything else is held inside the range. With `part`,
    /// each vector that it names stands for that one of its numbers.
    std::optional<AnimatedNumber> compile(const Json& text, Range range, std::optional<size_t> part = {});

    /// The same for a number or an expression that is a function of `variable`. Null after a mistake.
    std::shared_ptr<const Program> compileFunction(const Json& value, std::string_view variable);

    /// Of a number, a list, a colour, an expression or keys. Its own mistakes are left for whatever reads it.
    ValueShape shapeOf(const Json& value);
    bool isVector(const Json& value) { return shapeOf(value).size > 1; }

    /// The value of a member of `params`; null after a mistake.
    const ParamValue* param(const Json& definition);

    /// What the document says a param or `duration` is; null for any other name.
    const Json* definitionOf(std::string_view name);

    /// Each different expression that depends on time.
    const std::vector<AnimatedNumber>& animated() const { return animated_; }

    /// How many expressions so far depend on `i`; compare before and after to learn whether something does.
    int usesOfCopy() const { return usesOfCopy_; }

    /// Whether any so far names `aspect`.
    bool usesAspect() const { return usesAspect_; }

private:
    struct Definition {
        bool isBeingRead = true;
        std::optional<ParamValue> value;
    };

    /// These throw InputError. Null or nothing stands for a mistake in a param.
    std::shared_ptr<const Program> build(const std::string& text, std::optional<size_t> part,
                                         std::string_view variable = {});
    std::optional<AnimatedNumber> valueOf(const std::string& name, std::optional<size_t> part);
    std::optional<AnimatedNumber> valueOfMarker(std::string_view name, std::optional<std::string_view> member);
    double frameAspect();

    ValueShape shapeOfExpression(const std::string& text);
    bool isBeingRead(const Json& definition) const;

    Reader& reader_;
    std::unordered_map<std::string, std::shared_ptr<const Program>> programs_;
    std::unordered_map<const Json*, Definition> definitions_;
    std::vector<AnimatedNumber> animated_;
    int usesOfCopy_ = 0;
    int depth_ = 0;
    bool readsSize_ = false;
    bool usesAspect_ = false;
};

}  // namespace wavereel
