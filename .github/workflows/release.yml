# Publishes a version: see "Releasing" in docs/testing.md.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*", "[0-9]+.[0-9]+.[0-9]+*"]
  # A release made on the website for a tag that is already there pushes nothing.
  release:
    types: [published]

permissions: {}

concurrency: release-${{ github.ref }}

jobs:
  # The project's code and its packages run only in this job, which cannot write to the repository.
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      prerelease: ${{ steps.package.outputs.prerelease }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      # The runner's image has Chromium on its PATH, and Playwright starts it without its sandbox, so this needs no root.
      - name: Install, build and check
        run: .ci/run
      - name: Package
        id: package
        run: npm run package -- --github
      - uses: actions/upload-artifact@v6
        with:
          name: release
          path: release
          if-no-files-found: error
          overwrite: true

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: release
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          PRERELEASE: ${{ needs.build.outputs.prerelease }}
        run: |
          tag=$GITHUB_REF_NAME
          options=(--notes-file notes.md)
          if [ "$PRERELEASE" = true ]; then options+=(--prerelease --latest=false); fi
          if gh release view "$tag" > /dev/null; then
            # A prerelease is marked before it has files, and a draft is published after.
            gh release edit "$tag" "${options[@]}"
            gh release upload "$tag" ./*.zip module.json --clobber
            gh release edit "$tag" --draft=false
          else
            gh release create "$tag" ./*.zip module.json --verify-tag --title "$tag" "${options[@]}"
          fi
