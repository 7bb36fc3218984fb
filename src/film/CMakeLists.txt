wavereel_module(film PUBLIC wavereel::scene wavereel::media PRIVATE wavereel::physics)
