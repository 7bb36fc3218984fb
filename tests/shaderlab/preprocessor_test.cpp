// Macros and conditions.

#include "shaderlab/text/preprocessor.hpp"

#include <gtest/gtest.h>

namespace wavereel::shaderlab {
namespace {

std::string preprocessed(const std::string& text) {
    const Sources sources(text, "s", false);
    Tokens output;
    Preprocessor(sources).run(sources.root().tokens, output);
    return spelled(output);
}

TEST(Preprocessing, FollowsC) {
    EXPECT_EQ(preprocessed("#define F(a, b) a##b (b)\n#define X 1\nF(y, X) F"), "yX ( 1 ) F");
    EXPECT_EQ(preprocessed("#define A A B\n#define B A\nA"), "A A");
    EXPECT_EQ(preprocessed("#define G F\n#define F(x) [x]\nG((1, 2)) F(F(3))"), "[ ( 1 , 2 ) ] [ [ 3 ] ]");
    EXPECT_EQ(preprocessed("#define L a \\\n b\n#undef L\n#define M (x)\nL M"), "L ( x )");
    EXPECT_EQ(preprocessed(
                  "#define N 3\n#if N * 2 > 7 || !defined N\na\n#elif (N << 1) % 4 == 2 ? 1 : 0\nb\n#else\nc\n#endif"),
              "b");
    EXPECT_EQ(preprocessed("#if 0\n#if 1\na\n#else\nb\n#endif\n#nonsense\n#endif\nc"), "c");
}

TEST(Preprocessing, ForgivesWhatUnityDoes) {
    EXPECT_EQ(preprocessed("#define A 1\n#define A 2\nA"), "2");
    EXPECT_EQ(preprocessed("#define EMPTY\n#if EMPTY\na\n#endif\n#if EMPTY || 1\nb\n#endif"), "b");
    EXPECT_EQ(preprocessed("#define F(o) o##.pos\nF(v)"), "v . pos");
}

}  // namespace
}  // namespace wavereel::shaderlab
