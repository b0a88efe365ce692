version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocritic:
      disabled-checks: [appendAssign]
    misspell:
      ignore-rules: [labelled, labelling]
  exclusions:
    # Closing a file that was only read, and printing to the terminal, have no error to act on.
    presets: [std-error-handling]

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [example.com/harvest]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
