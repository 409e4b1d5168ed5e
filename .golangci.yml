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
        kernel: # knows no neural network
          list-mode: lax
          files: ["${base-path}/kernel/**", "!$test"]
          allow: [bionic/kernel]
          deny: [{pkg: bionic, desc: see docs/architecture.md}]
        sdk: # is copied out of this module
          list-mode: lax
          files: ["${base-path}/sdk/**", "!$test"]
          allow: [bionic/sdk]
          deny: [{pkg: bionic, desc: see docs/architecture.md}]
        plugins: # are served like anybody's
          list-mode: lax
          files: ["${base-path}/plugins/**", "!$test"]
          allow: [bionic/plugins, bionic/sdk, bionic/internal/numerics, bionic/internal/parallel]
          deny: [{pkg: bionic, desc: see docs/architecture.md}]
        outside-plugins: # show that the SDK is enough
          list-mode: lax
          files: ["${base-path}/plugins/reservoir/**", "${base-path}/plugins/izhikevich/**", "!$test"]
          allow: [bionic/sdk]
          deny: [{pkg: bionic, desc: see docs/architecture.md}]
        metrics: # are pure functions
          list-mode: lax
          files: ["${base-path}/metrics/**", "!$test"]
          allow: [bionic/metrics, bionic/internal/numerics, bionic/internal/parallel, bionic/internal/progress, bionic/internal/refuse]
          deny: [{pkg: bionic, desc: see docs/architecture.md}]
        foundations: # import nothing above them
          list-mode: lax
          files: ["${base-path}/internal/{numerics,parallel,progress,refuse,atomicfile,fingerprint}/**", "!$test"]
          allow: [bionic/internal/parallel, bionic/internal/progress]
          deny: [{pkg: bionic, desc: see docs/architecture.md}]
        services: # know nothing of the commands
          files: ["${base-path}/internal/{dataset,fetch,figure,formats,host,report,result,target}/**", "!$test"]
          deny:
            - {pkg: bionic/internal/command, desc: see docs/architecture.md}
            - {pkg: bionic/internal/cell, desc: see docs/architecture.md}
            - {pkg: bionic/internal/cli, desc: see docs/architecture.md}
            - {pkg: bionic/kernel, desc: see docs/architecture.md}
        commands: # know nothing of the front ends
          files: ["${base-path}/internal/{calibrate,command,commands}/**", "!$test"]
          deny:
            - {pkg: bionic/internal/cell, desc: see docs/architecture.md}
            - {pkg: bionic/internal/cli, desc: see docs/architecture.md}
formatters:
  enable: [gofmt]
