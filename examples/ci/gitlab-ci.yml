# Add this job to .gitlab-ci.yml in the repository that holds your scenes and goldens.
# Set the CI/CD variables WAVEREEL_URL (to clone from) and WAVEREEL_COMMIT, so that the renderer changes only when you
# say so. The runner needs no GPU: Mesa's lavapipe draws on the CPU.
frames:
  image: debian:12
  cache:
    key: wavereel-debian12-$WAVEREEL_COMMIT
    paths: [.wavereel-program]
    when: always
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends ca-certificates git
    - git clone --no-checkout "$WAVEREEL_URL" .wavereel && git -C .wavereel checkout "$WAVEREEL_COMMIT"
    - .wavereel/scripts/install-packages
    - |
      if [ ! -x .wavereel-program/wavereel ]; then
        cmake -S .wavereel -B .wavereel/build -G Ninja -DWAVEREEL_TESTS=OFF
        cmake --build .wavereel/build
        install -D .wavereel/build/wavereel .wavereel-program/wavereel
      fi
  script:
    - rm -rf frames-report  # A merge request may have put links there.
    - .wavereel-program/wavereel test scenes --report frames-report
  # To accept a change, download and unpack the artifacts, then: wavereel approve frames-report
  artifacts:
    when: always
    expose_as: Frames report
    paths: [frames-report/]
    reports:
      junit: frames-report/junit.xml
