# `make run` and `make build` need only Go. The other targets also need
# micromamba, mamba or conda, with which they make their own environments.

CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
ENV := $(CURDIR)/.env
IN_ENV := PATH="$(ENV)/bin:$$PATH"

export CGO_ENABLED := 0
# As a release is built, so that the tests of installing find all compiled.
export GOFLAGS += -trimpath
# Property tests draw the same cases every time, unless you choose others.
export RAPID_SEED ?= 1

.PHONY: build run test race soak test-slurm test-arm64 lint lint-go lint-python lab data generate dist bench clean

build:
	go build -o bin/bionic ./cmd/bionic

# The four models side by side, on their short budgets.
run: build
	bin/bionic compare --quick

test: build $(ENV)/ready
	go test ./...
	$(IN_ENV) OMP_NUM_THREADS=1 pytest -q -n 2 --dist loadfile

RACED ?= ./...
race:
	CGO_ENABLED=1 go test -race -short $(RACED)

soak: $(ENV)/ready
	$(IN_ENV) SOAK_CELLS=10000 pytest -q -s tests/test_soak.py

# Needs Debian's slurm-wlm and munge.
test-slurm: $(ENV)/ready
	$(IN_ENV) pytest -q tests/on_slurm.py

# The numerics, metrics and models on another architecture. Needs qemu-user, which
# cannot follow the tests that start their own binary.
test-arm64:
	GOARCH=arm64 go test -short -exec qemu-aarch64 -skip ConformanceKit ./internal/numerics/... ./metrics/... ./plugins/...

lint: lint-go lint-python

# The linter is built here, since it can check only the Go that built it. Its cache holds
# absolute paths, so one shared with a deleted checkout gives false findings.
lint-go:
	GOLANGCI_LINT_CACHE="$(CURDIR)/bin/lint-cache" go run -gcflags='github.com/...=-N -l -dwarf=false' \
		github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0 run

lint-python: $(ENV)/ready
	$(IN_ENV) ruff check
	$(IN_ENV) ruff format --check --quiet
	$(IN_ENV) mypy

# JupyterLab on the notebooks, with the kernel installed in the environment.
lab: build $(ENV)/ready
	bin/bionic kernel install --prefix "$(ENV)"
	$(IN_ENV) jupyter lab --notebook-dir notebooks $(LABFLAGS)

# The public files that the tests read.
data:
	go run ./internal/fetch/all

# The assembly, the protocol's code and the commands' page and Python functions.
generate: $(ENV)/ready
	go generate ./...
	GOBIN="$(ENV)/bin" go install google.golang.org/protobuf/cmd/protoc-gen-go
	GOBIN="$(ENV)/bin" go install google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2
	$(IN_ENV) protoc --go_out=paths=source_relative:. --go-grpc_out=paths=source_relative:. \
		--descriptor_set_out=sdk/python/bionic/model.binpb sdk/wire/model.proto
	go run ./internal/manual > docs/commands.md
	go run ./internal/manual python > sdk/python/bionic/_functions.py

dist: $(ENV)/ready
	$(IN_ENV) scripts/dist

# Our times beside the peers'. BENCHFLAGS=--write puts them in docs/performance.md.
bench: build .env-peers/ready .env-kernels/ready
	.env-peers/bin/python -m bench $(BENCHFLAGS)

clean:
	rm -rf bin dist .env .env-peers .env-kernels

# $(call environment,FILE) makes the environment that holds the target.
define environment
	@test -n "$(CONDA)" || { echo "This needs micromamba, mamba or conda on PATH." >&2; exit 1; }
	rm -rf "$(@D)"
	"$(CONDA)" env create --yes --quiet --prefix "$(abspath $(@D))" --file $(1)
	touch "$@"
endef

$(ENV)/ready: environment.yml
	$(call environment,$<)

.env-peers/ready: bench/environment.yml
	$(call environment,$<)

.env-kernels/ready: bench/kernels/environment.yml
	$(call environment,$<)
