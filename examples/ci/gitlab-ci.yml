# Add these jobs to .gitlab-ci.yml in the repository that holds your scenes and goldens.
# Put the archive that scripts/package makes where the runner can fetch it. Set the CI/CD variables WAVEREEL_URL to its
# address and WAVEREEL_SHA256 to its sum, so that the renderer changes only when you say so.
# The runner needs no GPU: the archive's lavapipe draws on the CPU.
.wavereel:
  image: buildpack-deps:trixie-scm
  before_script:
    - tools=$(mktemp -d)
    - curl --fail --silent --show-error --location --retry 3 --output "$tools/wavereel.tar.gz" "$WAVEREEL_URL"
    - echo "$WAVEREEL_SHA256  $tools/wavereel.tar.gz" | sha256sum --check
    - tar --extract --file="$tools/wavereel.tar.gz" --directory="$tools" --strip-components=1
    - export PATH="$tools/bin:$PATH"

frames-shard:
  extends: .wavereel
  parallel: 4
  variables:
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.shader-cache  # GitLab caches only what lies in the project's folder.
  cache:
    key: shaders-$WAVEREEL_SHA256-$CI_NODE_INDEX
    paths: [.shader-cache/]
    when: always
  script:
    - rm -rf frames-shards  # A merge request may have put links there.
    - test -z "$(git ls-files .shader-cache)"  # Nor may it bring compiled shaders, or a link, of its own.
    - wavereel test scenes --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --report "frames-shards/$CI_PIPELINE_ID/$CI_NODE_INDEX"
  artifacts:
    when: always
    expire_in: 1 day
    paths: [frames-shards/]

# This fails if a shard did, or left no report.
frames:
  extends: .wavereel
  needs: [frames-shard]
  when: always
  variables:
    GIT_STRATEGY: none
  script:
    # A runner may keep an earlier pipeline's files, which must not stand in for this one's.
    - rm -rf frames-report frames-summary.md
    - wavereel merge "frames-shards/$CI_PIPELINE_ID"/* --report frames-report --markdown >frames-summary.md
  # To accept a change, download and unpack the artifacts, then: wavereel approve frames-report
  # The summary is also fit to be posted as a note on the merge request.
  artifacts:
    when: always
    expose_as: Frames report
    paths: [frames-report/, frames-summary.md]
    reports:
      junit: frames-report/junit.xml
