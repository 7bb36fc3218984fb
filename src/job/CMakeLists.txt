wavereel_module(job PUBLIC wavereel::film wavereel::render wavereel::media PRIVATE wavereel::assets)
