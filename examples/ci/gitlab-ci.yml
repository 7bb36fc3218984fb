# Add this job to .gitlab-ci.yml in the repository that holds your scenes and goldens.
# Put the archive that scripts/package makes where the runner can fetch it. Set the CI/CD variables WAVEREEL_URL to its
# address and WAVEREEL_SHA256 to its sum, so that the renderer changes only when you say so.
# The runner needs no GPU: the archive's lavapipe draws on the CPU.
frames:
  image: buildpack-deps:trixie-scm
  variables:
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.shader-cache  # GitLab caches only what lies in the project's folder.
  cache:
    key: shaders-$WAVEREEL_SHA256
    paths: [.shader-cache/]
    when: always
  before_script:
    - test -z "$(git ls-files .shader-cache)"  # A change must not bring compiled shaders, or a link, of its own.
    - tools=$(mktemp -d)
    - curl --fail --silent --show-error --location --retry 3 --output "$tools/wavereel.tar.gz" "$WAVEREEL_URL"
    - echo "$WAVEREEL_SHA256  $tools/wavereel.tar.gz" | sha256sum --check
    - tar --extract --file="$tools/wavereel.tar.gz" --directory="$tools" --strip-components=1
  script:
    - rm -rf frames-report  # A merge request may have put links there.
    - '"$tools/bin/wavereel" test scenes --report frames-report'
  # To accept a change, download and unpack the artifacts, then: wavereel approve frames-report
  artifacts:
    when: always
    expose_as: Frames report
    paths: [frames-report/]
    reports:
      junit: frames-report/junit.xml
