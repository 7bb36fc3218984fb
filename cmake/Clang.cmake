# A toolchain file: the clang that `scripts/install-packages sanitize` installs on Debian 12 or 13, or else the system's.
find_program(CMAKE_C_COMPILER NAMES clang-16 clang-19 clang REQUIRED)
find_program(CMAKE_CXX_COMPILER NAMES clang++-16 clang++-19 clang++ REQUIRED)
