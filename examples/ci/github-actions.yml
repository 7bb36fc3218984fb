# Copy this to .github/workflows/frames.yml in the repository that holds your scenes and goldens.
# Set the repository variables WAVEREEL_REPOSITORY (owner/name) and WAVEREEL_COMMIT, so that the renderer changes
# only when you say so. The runner needs no GPU: Mesa's lavapipe draws on the CPU.
name: Frames

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  frames:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install Git
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git git-lfs zstd

      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false

      # The upload would follow any link that a pull request has put there.
      - name: Clear the report's folder
        run: rm -rf frames-report

      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.WAVEREEL_REPOSITORY }}
          ref: ${{ vars.WAVEREEL_COMMIT }}
          path: .wavereel
          persist-credentials: false

      - name: Install wavereel's packages
        run: .wavereel/scripts/install-packages

      - id: cache
        uses: actions/cache@v4
        with:
          path: .wavereel/build/wavereel
          key: wavereel-debian12-${{ vars.WAVEREEL_COMMIT }}

      - name: Build wavereel
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          cmake -S .wavereel -B .wavereel/build -G Ninja -DWAVEREEL_TESTS=OFF
          cmake --build .wavereel/build

      - name: Compare frames with their goldens
        run: .wavereel/build/wavereel test scenes --report frames-report

      # To accept a change: gh run download RUN --name frames-report --dir frames-report
      #                     wavereel approve frames-report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: frames-report
          path: frames-report
