#include <cmath>

#include "reading.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

using unity::parseMetaFile;
using unity::parseSerializedFile;

const std::string scene = R"(%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1 &100
GameObject:
  m_Component:
  - component: {fileID: -9223372036854775807}
  m_Name: Rock
--- !u!4 &-5 stripped
Transform:
  m_Source: {fileID: 400000, guid: 0123456789012345678901234567890A,
    type: 3}
  m_Scale: {x: .5, y: 1e-7, z: -Infinity}
)";

std::string objectWith(const std::string& fields) {
    return "%YAML 1.1\n--- !u!1 &1\nThing:\n" + fields;
}

TEST(TextFile, GivesEachObjectWithItsScalarsAsWritten) {
    const unity::SerializedFile file = parseSerializedFile(scene, "a.unity");
    ASSERT_EQ(file.objects.size(), 2);
    EXPECT_EQ(spelled(file.firstOf("GameObject")->fields),
              "{m_Component:{{component:{fileID:-9223372036854775807}}},m_Name:Rock}");
    EXPECT_FALSE(file.find(100)->stripped);
    const unity::SerializedObject& alias = *file.find(-5);
    EXPECT_TRUE(alias.stripped);
    EXPECT_EQ(alias.line, 8);
    EXPECT_EQ(alias.fields["m_Source"].reference(), (unity::Reference{"0123456789012345678901234567890a", 400000}));
    EXPECT_EQ(alias.fields["m_Scale"].vector(glm::dvec4(7)), glm::dvec4(0.5, 1e-7, 7, 7));
    EXPECT_TRUE(std::isinf(alias.fields["m_Scale"]["z"].number()));
    EXPECT_EQ(file.find(3), nullptr);
}

TEST(TextFile, LineEndsAndAByteOrderMarkChangeNothing) {
    for (const std::string end : {"\r\n", "\r"}) {
        std::string saved = "\xEF\xBB\xBF";
        for (const char c : scene) saved += c == '\n' ? end : std::string(1, c);
        EXPECT_EQ(firstFieldsIn(saved), firstFieldsIn(scene));
        EXPECT_EQ(parseSerializedFile(saved, "a.unity").find(-5)->line, 8);
        EXPECT_TRUE(parseSerializedFile(saved, "a.unity").find(-5)->stripped);
    }
}

TEST(TextFile, RepeatedKeysAreKept) {
    const unity::Value meta = parseMetaFile(R"(floats:
  data:
    first:
      name: _A
    second: 1
  data:
    first:
      name: _B
    second: 2
)",
                                            "a.meta");
    const auto entries = meta["floats"].entries();
    ASSERT_EQ(entries.size(), 2);
    EXPECT_EQ(entries[1].first, "_B");
    EXPECT_EQ(entries[1].second->number(), 2);
}

TEST(TextFile, ReadsWhatOnlyUnityTakesForYaml) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Ratio: 16:9", "Ratio: 16:9"},
        {"@home", "@home"},
        {"*star", "*star"},
        {"&more", "&more"},
        {"!not", "!not"},
        {"[Old] door", "[Old] door"},
        {"{0} points", "{0} points"},
        {"'tis Bob's", "'tis Bob's"},
        {"% of it,\n    wrapped", "% of it, wrapped"},
        {"'one\n\n    two\n'", "one\ntwo "},
        {R"("\uD83D\uDE00 \uD83D \' \u00E9")", "\U0001F600 \uFFFD ' \u00E9"},
        {"caf\xE9 \x01", "caf\uFFFD \uFFFD"},
    };
    for (const auto& [written, meant] : cases) {
        EXPECT_EQ(firstFieldsIn(objectWith("  a: " + written + "\n  b: {x: 1,\n    y: 2}\n  c: []\n")),
                  "{a:" + meant + ",b:{x:1,y:2},c:}");
    }
    EXPECT_EQ(firstFieldsIn(objectWith("  symbols:\n    : \n    Web: A\n  b:\n  - first:\n      : Any\n")),
              "{symbols:{,Web:A},b:{{first:{Any}}}}");
}

TEST(TextFile, ARefusalNamesItsCauseAndLine) {
    EXPECT_EQ(refusalOf(objectWith("<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> other\n")),
              "a.asset:4: error: this file has an unresolved merge conflict");
    EXPECT_THAT(refusalOf("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
    EXPECT_THAT(refusalOf(""), HasSubstr("empty"));
    EXPECT_THAT(refusalOf("{}"), HasSubstr("not a file that Unity serialised"));
    EXPECT_THAT(refusalOf("%YAML 1.1\n--- !u!1 &x\n"), HasSubstr("a.asset:2: error: an object must start"));
    EXPECT_THAT(refusalOf(objectWith("  a: {x: 1}\n  b: {x: 1}}\n")),
                HasSubstr("a.asset:5: error: this is not valid YAML"));
    EXPECT_THAT(refusalOf(objectWith("  " + std::string(100'000, '['))), HasSubstr("at most 64 deep"));
    EXPECT_THROW(parseMetaFile("<<<<<<< HEAD\nguid: 1\n", "a.meta"), InputError);
}

TEST(TextFile, AnyPrintableNameSurvivesUnquoted) {
    EXPECT_TRUE(holdsForSeededCases([] {
        // The first character is one that YAML forbids there.
        const std::string name = "@" + *rc::gen::container<std::string>(rc::gen::inRange(' ', '\x7F')) + "!";
        RC_ASSERT(firstFieldsIn(objectWith("  a: " + name + "\n  b: 2\n")) == "{a:" + name + ",b:2}");
    }));
}

TEST(TextFile, DamageIsReadOrRefusedWithTheFilesName) {
    EXPECT_TRUE(holdsForSeededCases([] {
        std::string text = scene;
        for (int edits = *rc::gen::inRange(1, 5); edits > 0; --edits) {
            text.replace(*rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size())),
                         *rc::gen::inRange<size_t>(0, 3), 1,
                         *rc::gen::elementOf(std::string("\n\r\t :-'\"\\{}[]&*!#\xFF")));
        }
        const std::string refusal = refusalOf(text);
        RC_ASSERT(refusal.empty() || refusal.starts_with("a.asset:"));
    }));
}

}  // namespace
}  // namespace wavereel::test
