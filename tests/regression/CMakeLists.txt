wavereel_tests(regression NO_DEVICE wavereel::regression wavereel::media nlohmann_json::nlohmann_json rapidcheck
    EXCEPT Approve.*:Confinement.*:EarlierVerdict.*:Light.*Golden*:Merge.*:Report.*:Shards.*:Suite.*:UnityProject.*)
add_dependencies(regression_tests wavereel)

# After a change that is meant to alter pictures, run ./renew_goldens.
add_test(NAME scenes COMMAND wavereel test scenes examples/shaders examples/unity
                             --report ${PROJECT_BINARY_DIR}/scenes-report
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(scenes PROPERTIES ENVIRONMENT WAVEREEL_VALIDATE=1 TIMEOUT 1200)
