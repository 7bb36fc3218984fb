#include "assets/image_samples.hpp"

#include "assets/image/image_file.hpp"

namespace wavereel::test {

std::vector<int> redsOf(const Image& image) {
    std::vector<int> reds;
    for (size_t i = 0; i < image.rgba.size(); i += 4) reds.push_back(image.rgba[i]);
    return reds;
}

std::string imageRefusal(std::string_view bytes) {
    try {
        decodeImage(bytes, "picture");
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

std::string exifWith(int orientation, std::string (*number)(uint32_t, int)) {
    return (number == bigEndian ? "MM" : "II") + number(42, 2) + number(8, 4) + number(1, 2) + number(0x0112, 2) +
           number(3, 2) + number(1, 4) + number(orientation, 2) + number(0, 2) + number(0, 4);
}

void expectEveryCutRefused(const std::string& file) {
    SCOPED_TRACE(testing::PrintToString(file.substr(0, 12)));
    ASSERT_EQ(imageRefusal(file), "");
    EXPECT_EQ(decodeImage(file + std::string(99, '\0') + "a trailer", "a"), decodeImage(file, "a"));
    constexpr size_t longestSignature = 18;
    for (size_t size = 0; size < file.size(); ++size) {
        EXPECT_THAT(imageRefusal(file.substr(0, size)),
                    testing::HasSubstr(size < longestSignature ? "cannot read the image" : "cut short"))
            << size << " of " << file.size();
        std::string changed = file;
        changed[size] ^= 0x10;
        EXPECT_NO_THROW(imageRefusal(changed)) << size;
    }
}

}  // namespace wavereel::test
