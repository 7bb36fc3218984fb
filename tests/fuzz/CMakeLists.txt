option(WAVEREEL_FUZZ "Link the fuzzers with libFuzzer" OFF)

# wavereel_fuzzer(NAME libraries...)
# Without libFuzzer NAME_fuzzer.cpp is still compiled, so that it keeps up with the code.
function(wavereel_fuzzer name)
    if(WAVEREEL_FUZZ)
        add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
    endif()
    target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
    wavereel_warnings(${name}_fuzzer)
endfunction()

wavereel_fuzzer(obj wavereel::assets)
wavereel_fuzzer(scene wavereel::scene)
wavereel_fuzzer(shaderlab wavereel::shaderlab)
wavereel_fuzzer(subtitle wavereel::media PkgConfig::libass)
