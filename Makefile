# `make run` and `make build` need only Go. The other targets also need
# micromamba, mamba or conda, with which they make their own environments.

CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
ENV := $(CURDIR)/.env
IN_ENV := PATH="$(ENV)/bin:$$PATH"

.PHONY: build run test race lint lab data generate clean

build:
	CGO_ENABLED=0 go build -o bin/bionic ./cmd/bionic

# The four models side by side.
run: build
	bin/bionic compare

test: $(ENV)/ready
	go test ./...
	$(IN_ENV) pytest -q

race:
	go test -race -short ./...

lint: $(ENV)/ready
	$(IN_ENV) golangci-lint run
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

clean:
	rm -rf bin dist .env .env-peers

# $(call environment,FILE) makes the environment that holds the target.
define environment
	@test -n "$(CONDA)" || { echo "This needs micromamba, mamba or conda on PATH." >&2; exit 1; }
	rm -rf "$(@D)"
	"$(CONDA)" env create --yes --quiet --prefix "$(@D)" --file $(1)
	touch "$@"
endef

$(ENV)/ready: environment.yml
	$(call environment,$<)
