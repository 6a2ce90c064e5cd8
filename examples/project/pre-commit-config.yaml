# Copy this to .pre-commit-config.yaml. The check takes no model and no network.
repos:
  - repo: local
    hooks:
      - id: termweave
        name: Check the translations
        entry: termweave check
        language: system
        pass_filenames: false
