wavereel_tests(gpu NO_DEVICE wavereel::gpu EXCEPT Device.Running*:Device.Memory*)
