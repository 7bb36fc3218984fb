wavereel_module(core PUBLIC glm::glm fmt::fmt Threads::Threads PRIVATE PkgConfig::xxhash)

# Finished work is reused only by the build that made it, which is told by this note in the program.
target_link_options(wavereel_core INTERFACE LINKER:--build-id)
