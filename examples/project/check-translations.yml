# Copy this into .github/workflows. The variable TERMWEAVE_WHEEL is the address of termweave's wheel for Linux.
name: Translations
on: [push, pull_request]
permissions:
  contents: read
  security-events: write
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: pipx install "$WHEEL"
        env:
          WHEEL: ${{ vars.TERMWEAVE_WHEEL }}
      - run: termweave check --output sarif > translations.sarif
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: translations.sarif
