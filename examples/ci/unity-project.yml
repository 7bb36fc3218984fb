# Copy this to .github/workflows/frames.yml in the repository of your Unity project. It needs no editor or licence.
# Make the first goldens on any machine, and commit golden/:
#     wavereel test . --report frames-report; wavereel approve frames-report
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
  frames:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true  # Without it, textures and models are only pointers.
          submodules: recursive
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
          key: shaders-${{ vars.WAVEREEL_SHA256 }}-${{ hashFiles('**/*.shader', '**/*.shadergraph', '**/*.cginc', '**/*.hlsl') }}
          restore-keys: shaders-${{ vars.WAVEREEL_SHA256 }}-

      # To leave something out, add such as: --exclude Assets/ThirdParty
      - name: Compare every scene and material with its goldens
        run: wavereel test . --report frames-report --markdown >>"$GITHUB_STEP_SUMMARY"

      # To accept a change: gh run download RUN --name frames-report --dir frames-report
      #                     wavereel approve frames-report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: frames-report
          path: frames-report
