#include <fmt/format.h>

#include "binary_writer.hpp"
#include "reading.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

const std::string guidBytes = "\x10\x32\x54\x76\x98\xBA\xDC\xFE\x11\x11\x11\x11\x11\x11\x11\x2F";

Field structField(std::string type, std::string name, std::vector<Field> children, int version = 1) {
    return {.type = std::move(type), .name = std::move(name), .children = std::move(children), .version = version};
}

std::string fileOf(std::vector<Field> fields, uint32_t format = 22) {
    return binaryFile(format, {{.fields = structField("Thing", "Base", std::move(fields))}}, {guidBytes});
}

std::vector<Field> fieldsOfEveryShape() {
    Field flag = numberField("bool", "on", uint8_t{2});
    flag.aligns = true;
    const Field named =
        structField("pair", "data", {stringField("first", "_Cut"), numberField("float", "second", 0.1f)});
    const Field old = structField(
        "pair", "data",
        {structField("FastPropertyName", "first", {stringField("name", "_A")}), numberField("double", "second", -2.5)});
    const Field index = numberField("int", "data", 258);
    return {stringField("m_Name", "Rock!"),
            flag,
            structField("BitField", "mask", {numberField("unsigned int", "m_Bits", 0xFFFF'FFFF)}, 2),
            numberField("SInt16", "low", int16_t{-3}),
            numberField("UInt16", "high", uint16_t{65535}),
            pointerField("m_PrefabInstance", 0, -7),
            pointerField("other", 1, 2100000),
            pointerField("none", 0, 0),
            listField("floats", named, {named}),
            listField("older", old, {old}),
            listField("ints", index, {index, index}),
            Field{"GUID", "guid", guidBytes, {Field{"unsigned int", "data[0]"}}}};
}

TEST(BinaryFile, EveryFormatGivesWhatTheYamlGives) {
    const std::string expected = firstFieldsIn(R"(%YAML 1.1
--- !u!1 &1
Thing:
  m_Name: Rock!
  on: 1
  mask:
    serializedVersion: 2
    m_Bits: 4294967295
  low: -3
  high: 65535
  m_PrefabInstance: {fileID: -7}
  other: {fileID: 2100000, guid: 0123456789abcdef11111111111111f2}
  none: {fileID: 0}
  floats:
  - _Cut: 0.1
  older:
  - first:
      name: _A
    second: -2.5
  ints: 0201000002010000
  guid: 0123456789abcdef11111111111111f2
)");
    for (uint32_t format = 14; format <= 22; ++format)
        EXPECT_EQ(firstFieldsIn(fileOf(fieldsOfEveryShape(), format)), expected) << format;
}

TEST(BinaryFile, ObjectsKeepTheirIdsClassesAndWhetherTheyAreStripped) {
    for (uint32_t format = 15; format <= 22; ++format) {
        const BinaryObject script{5, format < 16 ? -1 : 114,
                                  structField("MonoBehaviour", "Base", {stringField("a", "b")})};
        const BinaryObject alias{INT64_MIN, 4, structField("Transform", "Base", {pointerField("c", 0, 5)}), true};
        const unity::SerializedFile file = unity::parseSerializedFile(binaryFile(format, {script, alias}), "a");
        EXPECT_EQ(file.find(5)->type, "MonoBehaviour");
        EXPECT_FALSE(file.find(5)->stripped);
        EXPECT_EQ(file.firstOf("Transform")->id, INT64_MIN);
        EXPECT_TRUE(file.firstOf("Transform")->stripped);
    }
}

TEST(BinaryFile, AnyNumbersAndStringsComeBack) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            const auto text = *rc::gen::container<std::string>(rc::gen::inRange(' ', '\x7F'));
            const auto real = *rc::gen::arbitrary<float>();
            const auto whole = *rc::gen::arbitrary<int64_t>();
            const std::string bytes =
                fileOf({stringField("a", text), numberField("float", "b", real), numberField("SInt64", "c", whole)},
                       *rc::gen::inRange(14u, 23u));
            const unity::Value fields = unity::parseSerializedFile(bytes, "a").objects.at(0).fields;
            RC_ASSERT(fields["a"].text == text);
            RC_ASSERT(static_cast<float>(fields["b"].number()) == real);
            RC_ASSERT(fields["c"].integer() == whole);
        },
        200));
}

TEST(BinaryFile, ARefusalNamesItsCause) {
    EXPECT_THAT(refusalOf(fileOf({}, 9)), HasSubstr("has format 9"));
    EXPECT_THAT(refusalOf(fileOf({}, 23)), HasSubstr("Force Text"));
    std::string built = fileOf({}, 17);
    built[32] = 0;  // Whether it has type trees.
    EXPECT_THAT(refusalOf(built), HasSubstr("from a built game"));

    Field deep = numberField("int", "a", 1);
    for (int level = 0; level < 64; ++level) deep = structField("Box", "a", {deep});
    EXPECT_THAT(refusalOf(fileOf({deep})), HasSubstr("at most 64 deep"));

    // Elements without data cost the file nothing.
    std::string endless = fileOf({listField("a", Field{"Empty", "data"}, {})});
    endless.replace(endless.size() - 4, 4, "\xFF\xFF\xFF\x7F");
    EXPECT_THAT(refusalOf(endless), HasSubstr(fmt::format("more than {} bytes of memory", 256 * (endless.size() + 1))));
}

TEST(BinaryFile, EveryCutIsRefusedAndOtherDamageIsReadOrRefused) {
    const std::string whole = fileOf(fieldsOfEveryShape());
    for (size_t length = 12; length < whole.size(); ++length)
        ASSERT_THAT(refusalOf(whole.substr(0, length)), HasSubstr("cut short"));
    EXPECT_TRUE(holdsForSeededCases([&] {
        std::string bytes = whole;
        for (int edits = *rc::gen::inRange(1, 5); edits > 0; --edits) {
            bytes[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, bytes.size()))] = *rc::gen::arbitrary<char>();
        }
        const std::string refusal = refusalOf(bytes);
        RC_ASSERT(refusal.empty() || refusal.starts_with("a.asset:"));
    }));
}

}  // namespace
}  // namespace wavereel::test
