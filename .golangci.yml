version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    misspell:
      mode: restricted
    depguard:
      # Imports point one way: front ends, commands, host and formats and
      # figures, metrics and sdk, numerics.
      rules:
        sdk-stands-alone:
          files: ["**/sdk/**"]
          deny:
            - {pkg: bionic/internal, desc: the SDK is copied out of this module}
            - {pkg: bionic/metrics, desc: the SDK is copied out of this module}
            - {pkg: bionic/kernel, desc: the SDK is copied out of this module}
            - {pkg: bionic/plugins, desc: the SDK is copied out of this module}
formatters:
  enable: [gofmt]
