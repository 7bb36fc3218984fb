#include "shaderlab/hlsl/outline.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "shaderlab/hlsl/lowering.hpp"
#include "shaderlab/text/condition.hpp"

namespace wavereel::shaderlab {
namespace {

using Kind = Declaration::Kind;

class OutlineReader {
public:
    OutlineReader(Tokens tokens, std::map<std::string, Type>& types)
        : tokens_(std::move(tokens)), in_(tokens_), types_(types) {}

    std::vector<Declaration> run() {
        while (!in_.done()) readDeclaration();
        return std::move(declarations_);
    }

private:
    void blankSince(size_t start) {
        for (size_t at = start; at < in_.position(); ++at) tokens_[at].text.clear();
    }

    void add(Declaration declaration, size_t start) {
        append(declaration.tokens, in_.since(start));
        declarations_.push_back(std::move(declaration));
    }

    void readDeclaration() {
        if (in_.accept(";")) return;
        const size_t start = in_.position();
        const bool bound = in_.peek().library && in_.peek().is("[") && in_.peek(1).is("[");
        std::map<std::string, Tokens> attributes;
        while (in_.peek().is("[")) {
            Cursor attribute(in_.skipBrackets());
            Tokens& arguments = attributes[lowercase(attribute.next().text)];
            if (attribute.peek().is("(")) append(arguments, attribute.skipBrackets());
        }
        if (in_.accept("cbuffer") || in_.accept("tbuffer")) return readBuffer(start, bound);
        if (in_.accept("typedef")) {
            const Variable alias = readName(readTyped());
            in_.expect(";");
            types_[alias.name.text] = alias.type;
            return add({.self = alias}, start);
        }
        const size_t typeStart = in_.position();
        if (bound) in_.accept("const");
        Variable typed = in_.peek().is("struct") ? readStruct() : readTyped();
        if (in_.accept(";")) return;
        if (in_.peek(1).is("("))
            return readFunction({.kind = Kind::Function, .self = std::move(typed), .attributes = std::move(attributes)},
                                typeStart);
        if (bound) {
            const Variable variable = readName(typed);
            in_.skipUntil(";");
            in_.expect(";");
            return add({.self = variable, .members = {variable}}, start);
        }
        do {
            readGlobal(typed);
        } while (in_.accept(","));
        in_.expect(";");
    }

    /// A user's constant buffer is opened up, so that its members are uniforms like any other.
    void readBuffer(size_t start, bool bound) {
        Declaration buffer{.self = readName({})};
        if (bound) {
            buffer.members = readFields();
            in_.accept(";");
            return add(std::move(buffer), start);
        }
        const Nesting nesting(depth_, in_.peek());
        in_.expect("{");
        while (!in_.accept("}")) readDeclaration();
    }

    Type typeNamed(const Token& name) const {
        if (const std::optional<Type> builtIn = builtInType(name.text)) return *builtIn;
        const auto own = types_.find(name.text);
        if (own == types_.end()) failAt(name, fmt::format("there is no type \"{}\"", name.text));
        return own->second;
    }

    /// Qualifiers and a type. The result's name is the type's token, until `readName` replaces it.
    Variable readTyped() {
        Variable variable;
        while (isQualifier(in_.peek())) {
            const size_t start = in_.position();
            variable.qualifiers += in_.next().text + " ";
            if (!isAmong(tokens_[start].text, "in out inout")) blankSince(start);
        }
        in_.accept("struct");
        variable.name = in_.expect(TokenKind::Name, "a type");
        variable.type = typeNamed(variable.name);
        if (const size_t start = in_.position(); variable.type.base == Base::Resource && in_.accept("<")) {
            while (isQualifier(in_.peek())) in_.next();
            variable.element = typeNamed(in_.peek());
            if (isStream(variable.type)) tokens_[in_.position()].text = "wr_Out";  // What wr_append makes of it.
            in_.skipUntil(">");
            in_.expect(">");
            variable.name.text += spelled(in_.since(start));
        }
        return variable;
    }

    Variable readName(Variable variable) {
        variable.name = in_.expect(TokenKind::Name, "a name");
        const size_t start = in_.position();
        for (; in_.peek().is("["); ++variable.type.arrays) in_.skipBrackets();
        append(variable.bounds, in_.since(start));
        readSemantic(variable);
        return variable;
    }

    void readSemantic(Variable& variable) {
        const size_t start = in_.position();
        while (in_.accept(":")) {
            const Token& word = in_.expect(TokenKind::Name, "a semantic");
            if (in_.peek().is("(")) {
                in_.skipBrackets();  // A register.
            } else {
                variable.semantic = lowercase(word.text);
            }
        }
        blankSince(start);
    }

    std::vector<Variable> readFields() {
        std::vector<Variable> fields;
        in_.expect("{");
        while (!in_.accept("}")) {
            if (in_.accept(";")) {
                blankSince(in_.position() - 1);
                continue;
            }
            const Variable typed = readTyped();
            if (in_.peek(1).is("(")) {  // A method.
                in_.skipUntil("{");
                in_.skipBrackets();
                continue;
            }
            do {
                fields.push_back(readName(typed));
            } while (in_.accept(","));
            in_.expect(";");
        }
        return fields;
    }

    Variable readStruct() {
        if (!in_.peek(2).is("{")) return readTyped();
        const size_t start = in_.position();
        in_.next();
        Declaration declaration{Kind::Struct};
        declaration.self.name = in_.expect(TokenKind::Name, "the struct's name");
        declaration.self.type = {.base = Base::Struct, .name = declaration.name()};
        declaration.members = readFields();
        types_[declaration.name()] = declaration.self.type;
        add(declaration, start);
        append(declarations_.back().tokens, generated(";", declaration.self.name));
        if (!in_.peek(1).is(";") && !in_.peek(1).is(",") && !in_.peek(1).is("[")) {
            in_.expect(";");
            in_.moveTo(in_.position() - 1);
        }
        return declaration.self;
    }

    void readFunction(Declaration function, size_t start) {
        function.nameAt = in_.position() - start;
        function.self.name = in_.expect(TokenKind::Name, "the function's name");
        in_.expect("(");
        if (in_.peek(1).is(")")) in_.accept("void");
        while (!in_.accept(")")) {
            if (!function.members.empty()) in_.expect(",");
            Variable& parameter = function.members.emplace_back(readName(readTyped()));
            parameter.optional = in_.accept("=");
            if (parameter.optional) in_.skipUntil(",");
        }
        readSemantic(function.self);
        function.bodyAt = in_.position() - start;
        if (in_.peek().is("{")) {
            in_.skipBrackets();
        } else {
            in_.expect(";");
        }
        add(std::move(function), start);
    }

    void readGlobal(const Variable& typed) {
        Declaration global{Kind::Variable, readName(typed)};
        global.tokens = {typed.name, global.self.name};
        global.nameAt = 1;
        append(global.tokens, global.self.bounds);
        global.bodyAt = global.tokens.size();
        if (in_.peek().is("{")) in_.skipBrackets();  // A sampler's state, which Unity ignores too.
        if (in_.peek().is("=")) append(global.tokens, in_.skipUntil(",;"));
        append(global.tokens, generated(";", global.tokens.back()));
        declarations_.push_back(std::move(global));
    }

    Tokens tokens_;
    Cursor in_;
    std::map<std::string, Type>& types_;
    std::vector<Declaration> declarations_;
    int depth_ = 0;
};

bool sameParameters(const Declaration& a, const Declaration& b) {
    return std::ranges::equal(a.members, b.members, {}, &Variable::type, &Variable::type);
}

/// Whether `later` adds nothing to `earlier`, which has the same name.
bool repeats(const Declaration& earlier, const Declaration& later) {
    if (earlier.kind != later.kind) return false;
    if (later.kind == Kind::Variable) return earlier.self.type == later.self.type;
    return later.kind == Kind::Function && earlier.self.name.library == later.self.name.library && earlier.hasBody() &&
           sameParameters(earlier, later);
}

}  // namespace

Outline::Outline(Tokens tokens) {
    normalizeSpelling(tokens);
    lowerObjects(tokens);
    read(tokens);
    const std::set<std::string> clashing = clashingNames();
    if (clashing.empty()) return;
    for (size_t at = 0; at < tokens.size(); ++at) {
        Token& token = tokens[at];
        const bool field = at > 0 && tokens[at - 1].is(".");
        if (token.library && !field && clashing.contains(token.text)) token.text.insert(0, "wr_unity_");
    }
    read(tokens);
}

void Outline::read(const Tokens& tokens) {
    declarations_.clear();
    indices_.clear();
    types_.clear();
    for (Declaration& declaration : OutlineReader(tokens, types_).run()) {
        std::vector<size_t>& namesakes = indices_[declaration.name()];
        if (namesakes.size() > 256) failAt(declaration.self.name, "this name is declared too many times");
        if (std::ranges::any_of(namesakes, [&](size_t index) { return repeats(declarations_[index], declaration); })) {
            continue;
        }
        namesakes.push_back(declarations_.size());
        if (declaration.kind == Kind::Verbatim) {
            for (const Variable& member : declaration.members)
                indices_[member.name.text].push_back(declarations_.size());
        }
        declarations_.push_back(std::move(declaration));
    }
}

std::set<std::string> Outline::clashingNames() const {
    std::set<std::string> names;
    for (const Declaration& theirs : declarations_) {
        if (theirs.self.name.library) continue;
        for (const size_t index : named(theirs.name())) {
            const Declaration& ours = declarations_[index];
            const bool overload =
                ours.kind == Kind::Function && theirs.kind == Kind::Function && !sameParameters(ours, theirs);
            if (ours.self.name.library && ours.self.name.file->builtIn && !overload) names.insert(theirs.name());
        }
    }
    return names;
}

const std::vector<size_t>& Outline::named(const std::string& name) const {
    static const std::vector<size_t> none;
    const auto found = indices_.find(name);
    return found == indices_.end() ? none : found->second;
}

std::optional<Type> Outline::findType(const std::string& name) const {
    const auto own = types_.find(name);
    return own != types_.end() ? own->second : builtInType(name);
}

const Declaration* Outline::findStruct(const Type& type) const {
    for (const size_t index : named(type.name)) {
        if (declarations_[index].kind == Kind::Struct) return &declarations_[index];
    }
    return nullptr;
}

const Declaration* Outline::findFunction(const std::string& name) const {
    const Declaration* last = nullptr;
    for (const size_t index : named(name)) {
        if (declarations_[index].kind == Kind::Function && declarations_[index].hasBody()) last = &declarations_[index];
    }
    return last;
}

const Declaration& Outline::requireFunction(const Token& name) const {
    Tokens spelling = {name};
    normalizeSpelling(spelling);
    if (const Declaration* function = findFunction(spelling[0].text)) return *function;
    std::vector<std::string> known;
    for (const Declaration& other : declarations_) {
        if (other.kind == Kind::Function && !other.self.name.library) known.push_back(other.name());
    }
    failAt(name, fmt::format("there is no function \"{}\"{}", name.text, closestHint(name.text, known)));
}

int64_t Outline::integerOf(TokenSpan expression) const {
    constexpr size_t longest = 1024;
    Tokens numbers(expression.begin(), expression.end());
    for (size_t at = 0; at < numbers.size() && numbers.size() < longest; ++at) {
        if (named(numbers[at].text).empty()) continue;
        const Declaration& constant = declarations_[named(numbers[at].text).front()];
        if (constant.kind != Kind::Variable || !constant.self.has("const") || !constant.hasBody()) continue;
        // Its "= VALUE ;" becomes "( VALUE )".
        Tokens value(constant.tokens.begin() + static_cast<std::ptrdiff_t>(constant.bodyAt), constant.tokens.end());
        value.front().text = "(";
        value.back().text = ")";
        numbers.insert(numbers.erase(numbers.begin() + static_cast<std::ptrdiff_t>(at)), value.begin(), value.end());
    }
    const auto name = std::ranges::find_if(numbers, &Token::isName);
    if (name != numbers.end()) failAt(*name, fmt::format("\"{}\" is not a constant", name->text));
    return evaluateCondition(numbers);
}

std::set<size_t> Outline::reachableFrom(const std::vector<std::string>& roots) const {
    std::set<size_t> reached;
    std::vector<size_t> pending;
    const auto reach = [&](const std::string& name) {
        for (const size_t index : named(name)) {
            if (reached.insert(index).second) pending.push_back(index);
        }
    };
    for (const std::string& root : roots) reach(root);
    while (!pending.empty()) {
        const Tokens& tokens = declarations_[pending.back()].tokens;
        const std::string& element = declarations_[pending.back()].self.element.name;
        pending.pop_back();
        reach(element);
        for (size_t at = 0; at < tokens.size(); ++at) {
            if (tokens[at].isName() && (at == 0 || !tokens[at - 1].is("."))) reach(tokens[at].text);
        }
    }
    return reached;
}

}  // namespace wavereel::shaderlab
