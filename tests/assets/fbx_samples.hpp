#pragma once

#include <map>
#include <string>
#include <string_view>

#include "assets/samples.hpp"

namespace wavereel::test {

enum class FbxEncoding { Text, Binary, WideDeflatedBinary };
void PrintTo(FbxEncoding encoding, std::ostream* out);

/// `Name: *3 { a: 1,2,3 }`
std::string fbxArray(std::string_view name, std::string_view numbers);

/// A `Properties70` record from `Name=1,2,3; Other="text"`.
std::string fbxProperties(std::string_view list);

/// A text file in any encoding. A binary one has `rawBytes` in place of those strings.
std::string encodeFbx(const std::string& text, FbxEncoding encoding,
                      const std::map<std::string, std::string, std::less<>>& rawBytes = {});

/// Builds a file in metres, and runs each test on every encoding of it. It starts with node 2, "Sail", which shows
/// geometry 1: a triangle with corners at the origin and 1 along x and y.
class Fbx : public ModelTest, public testing::WithParamInterface<FbxEncoding> {
protected:
    Fbx();

    /// Adds or replaces an object. `kind` is its type and subtype, as in "Model Mesh".
    void set(int id, std::string_view kind, std::string_view name, std::string_view properties = "",
             std::string_view records = "");
    void connect(int source, int target, std::string_view property = "");

    /// Another node that shows the triangle, moved along z.
    void addSail(int id, std::string_view name, int parent, int z, std::string_view properties = "");

    /// Uses the ids `id` and `id + 1`, which is its layer.
    void addTake(int id, std::string_view name, std::string_view properties = "");

    /// Uses two ids too. The keys are at whole seconds.
    void addCurve(int id, int layer, int target, std::string_view property, std::string_view component,
                  std::initializer_list<int> seconds, std::string_view values, std::string_view records = "");

    std::string text() const;
    std::string bytes() const;
    std::shared_ptr<const Model> model() { return load("m.fbx", bytes()); }
    std::string refusal() { return refusalOf("m.fbx", bytes()); }

    /// Those of every part, with X as the file has it.
    std::vector<glm::vec3> positions();
    std::vector<glm::vec3> positionsAt(double seconds, int clip = 0);

    static constexpr int64_t second = 46'186'158'000;
    static const std::string triangle;  ///< Geometry 1's records.

    std::string settings = "UnitScaleFactor=100";
    std::string connections;
    std::string otherSections;
    std::map<std::string, std::string, std::less<>> rawBytes;  ///< What a binary file has in place of these strings.

private:
    std::map<int, std::string> objects_;
};

}  // namespace wavereel::test
