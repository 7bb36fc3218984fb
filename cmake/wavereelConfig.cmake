# What find_package(wavereel) reads. The libraries are static, so all that they link must be found too.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/wavereelTargets.cmake)
