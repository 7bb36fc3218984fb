#include "scene_fixture.hpp"

#include "scene/reading/cue_sheet.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;
using NamedMoments = SceneTest;

TEST_F(NamedMoments, ServeWhereverATimeIs) {
    const auto scene = load(R"j({"markers": {"b": "a + lag", "a": 1}, "params": {"lag": 2,
            "keyed": {"keys": [["a", 0], ["b", 8]]}, "since": "t - b"},
        "output": {"duration": "b + 1", "fps": 10}, "test": {"frames": [2], "times": ["a", "b + 0.01"]},
        "particles": {"p": {"from": "a", "to": "b", "bursts": [["b - 0.5", 3]]}},
        "captions": {"text": "x", "from": "a / 10 + 0.2", "to": "b.end"}})j");
    EXPECT_EQ(scene->params[1].value.exact({1.5}), 2);
    EXPECT_EQ(scene->params[2].value.exact({10}), 7);
    EXPECT_EQ(scene->output.duration.forTiming(), 4);
    EXPECT_THAT(scene->test.frames, testing::ElementsAre(2, 10, 31));
    EXPECT_EQ(scene->emitters[0].to, 3);
    EXPECT_EQ(scene->emitters[0].bursts[0].time, 2.5);
    EXPECT_EQ(scene->presentation.captions[0].period.from, frameTime(3, {10, 1}));
}

TEST_F(NamedMoments, AreSetAndMergedLikeParams) {
    folder.write("base.json", R"({"markers": {"a": 1, "b": 2}})");
    const char* text = R"({"include": "base.json", "markers": {"b": 3}, "output": {"duration": "a + b"}})";
    EXPECT_EQ(load(text)->output.duration.forTiming(), 4);
    EXPECT_EQ(load(text, {"markers.a=b*2"})->output.duration.forTiming(), 9);
    EXPECT_THAT(messages(text, {"markers.aa=2"}), HasSubstr(R"(no marker "aa")"));
}

TEST_F(NamedMoments, AspectIsTheFramesUnlessTheSceneHasThatName) {
    const char* text = R"({"params": {"p": "aspect"}, "output": {"size": [300, 100]}})";
    EXPECT_EQ(load(text)->params[0].value.exact({}), 3);
    EXPECT_EQ(load(text, {"output.size=[100,200]"})->params[0].value.exact({}), 0.5);
    EXPECT_EQ(load(R"({"params": {"p": "aspect", "aspect": 7}})")->params[0].value.exact({}), 7);
    EXPECT_EQ(load(R"({"params": {"p": "aspect"}, "markers": {"aspect": 8}})")->params[0].value.exact({}), 8);
    EXPECT_THAT(messages(text, {R"(output.size=["100*aspect",100])"}), HasSubstr("size cannot depend on"));
}

TEST_F(NamedMoments, MistakesAreNamed) {
    for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"({"markers": {"a": "b", "b": "a"}})", R"("a" depends on itself)"},
             {R"({"markers": {"a": "p"}, "params": {"p": "a"}})", "depends on itself"},
             {R"({"markers": {"a": "t"}})", "cannot be animated"},
             {R"({"markers": {"duration": 1}})", "already has a meaning"},
             {R"({"markers": {"a b": 1}})", "an expression could not name"},
             {R"({"markers": {"a": 1}, "params": {"a": 1}})", "is also the name of a param"},
             {R"({"markers": {"a": {"cue": "x"}}})", "needs a subtitle file"},
             {R"({"markers": [1]})", "must be a subtitle file, or an object"},
             {R"({"markers": {"steep": 1}, "params": {"p": "steap"}})", R"(closest is "steep")"},
             {R"({"markers": {"a": 1}, "params": {"p": "a.x"}})", R"(only an "end")"},
             {R"({"markers": {"a": 3, "b": 2}, "params": {"p": {"keys": [["a", 0], ["b", 1]]}}})",
              R"("b" (2 s) follows "a" (3 s))"},
             {R"({"markers": {"a": 3, "b": 2}, "captions": {"text": "x", "from": "a", "to": "b"}})",
              R"("b" (2 s) is not after "a" (3 s))"},
             {R"({"markers": {"a": 9}, "test": {"times": ["a"]}})", "is after the scene's last frame"}}) {
        EXPECT_THAT(messages(text), HasSubstr(message)) << text;
    }
}

TEST(CueSheets, FindWordsWhateverTheirCaseAndPunctuationAndAcrossCues) {
    const CueSheet sheet({{"", "Now it’s steeper,\nand SHARPER.", 1, 2},
                          {"", "A steep wave", 3, 4},
                          {"wave", "folds over.", 4, 6},
                          {"", "波浪，变得很陡。", 7, 8}},
                         "a.srt");
    const auto timesOf = [&](const char* words) { return std::pair(sheet.find(words).from, sheet.find(words).to); };
    EXPECT_EQ(timesOf("it's steeper and sharper"), std::pair(1.0, 2.0));
    EXPECT_EQ(timesOf("steep"), std::pair(3.0, 4.0));
    EXPECT_EQ(timesOf("wave folds"), std::pair(3.0, 6.0));
    EXPECT_EQ(timesOf("wave"), std::pair(4.0, 6.0));
    EXPECT_EQ(timesOf("浪变得"), std::pair(7.0, 8.0));
}

TEST(CueSheets, RefuseWhatIsMissingOrAmbiguous) {
    const CueSheet sheet({{"", "The wave rises", 1, 2}, {"", "The wave falls", 3.5, 4}}, "a.srt");
    const auto fails = [](const char* message) { return testing::ThrowsMessage<InputError>(HasSubstr(message)); };
    EXPECT_THAT([&] { sheet.find("the wave"); }, fails("several cues of a.srt, at 1 s, 3.5 s; give more of its words"));
    EXPECT_THAT([&] { sheet.find("a wave falls"); }, fails(R"(closest is "The wave falls", at 3.5 s)"));
    EXPECT_THAT([&] { sheet.find("..."); }, fails("no cue of a.srt says"));
}

}  // namespace
}  // namespace wavereel::test
