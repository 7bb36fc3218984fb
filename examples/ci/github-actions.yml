# Copy this to .github/workflows/frames.yml in the repository that holds your scenes and goldens.
# Put the archive that scripts/package makes where the runner can fetch it. Set the repository variables WAVEREEL_URL to
# its address and WAVEREEL_SHA256 to its sum, so that the renderer changes only when you say so.
# The runner needs no GPU: the archive's lavapipe draws on the CPU.
name: Frames

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false

      # The upload would follow any link that a pull request has put there.
      - name: Clear the report's folder
        run: rm -rf frames-report

      - name: Fetch wavereel
        env:
          WAVEREEL_URL: ${{ vars.WAVEREEL_URL }}
          WAVEREEL_SHA256: ${{ vars.WAVEREEL_SHA256 }}
        run: |
          cd "$(mktemp -d -p "$RUNNER_TEMP")"
          curl --fail --silent --show-error --location --retry 3 --output wavereel.tar.gz "$WAVEREEL_URL"
          echo "$WAVEREEL_SHA256  wavereel.tar.gz" | sha256sum --check
          tar --extract --file=wavereel.tar.gz --strip-components=1
          echo "$PWD/bin" >>"$GITHUB_PATH"

      - name: Keep compiled shaders between runs
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/wavereel/shaders
            ~/.cache/mesa_shader_cache*
          key: shaders-${{ vars.WAVEREEL_SHA256 }}-${{ matrix.shard }}-${{ hashFiles('scenes/**') }}
          restore-keys: shaders-${{ vars.WAVEREEL_SHA256 }}-${{ matrix.shard }}-

      - name: Compare frames with their goldens
        run: wavereel test scenes --shard ${{ matrix.shard }}/${{ strategy.job-total }} --report frames-report

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: frames-report
          overwrite: true
          retention-days: 1

  # Make this the required check. It always runs, since a skipped job would count as passed, and it fails if a shard did
  # or left no report.
  frames:
    needs: shard
    if: ${{ always() }}
    runs-on: ubuntu-24.04
    steps:
      - name: Fetch wavereel
        env:
          WAVEREEL_URL: ${{ vars.WAVEREEL_URL }}
          WAVEREEL_SHA256: ${{ vars.WAVEREEL_SHA256 }}
        run: |
          cd "$(mktemp -d -p "$RUNNER_TEMP")"
          curl --fail --silent --show-error --location --retry 3 --output wavereel.tar.gz "$WAVEREEL_URL"
          echo "$WAVEREEL_SHA256  wavereel.tar.gz" | sha256sum --check
          tar --extract --file=wavereel.tar.gz --strip-components=1
          echo "$PWD/bin" >>"$GITHUB_PATH"

      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards

      - name: Merge the shards' reports
        run: wavereel merge shards/* --report frames-report --markdown >>"$GITHUB_STEP_SUMMARY"

      # To accept a change: gh run download RUN --name frames-report --dir frames-report
      #                     wavereel approve frames-report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: frames-report
          path: frames-report
          overwrite: true
