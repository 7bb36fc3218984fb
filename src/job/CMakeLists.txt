wavereel_module(job PUBLIC wavereel::film wavereel::render wavereel::media PRIVATE wavereel::assets)

# Finished work is reused only by the build that made it, which is told by this note in the program.
target_link_options(wavereel_job INTERFACE LINKER:--build-id)
