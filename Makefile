.PHONY: test race lint build soak fuzz peers clients-test clients-lint clients-windows cluster-test

# The seed of the property tests. `make test SEED=0` picks a random one.
SEED ?= 1
GOLANGCI_LINT ?= golangci-lint
# `make build` vets everything once.
GO_TEST = go test -vet=off

# Every package of every module in go.work.
PACKAGES = $(addsuffix /...,$(shell go list -m -f '{{.Dir}}'))
# Only a test binary that links rapid knows the flag for its seed.
SEEDED = $(shell go list -test -f '{{range .Deps}}{{if eq . "pgregory.net/rapid"}}{{$$.ImportPath}}{{end}}{{end}}' $(PACKAGES) | sed -n 's/\.test$$//p')

# -count=1, as some of these tests run programs whose sources the test cache does not see.
test:
	@bash host/install-lua
	@bash host/install-chromium
	@bash host/install-node
	@$(GO_TEST) -count=1 $(filter-out $(SEEDED),$(shell go list -e $(PACKAGES)))
	@$(GO_TEST) $(SEEDED) -rapid.seed=$(SEED)
	@CGO_ENABLED=0 $(GO_TEST) ./host/script

# The host module, but for packages that start no goroutines, and the library's tests that use several workers.
race:
	@bash host/install-lua
	@$(GO_TEST) -race $(filter-out %/jsclienttest %/kv %/script %/terrain,$(shell go list ./host/...))
	@$(GO_TEST) -race -run 'Workers|ParallelFor' ./internal/view ./physics ./tests/simulation ./tests/streaming

lint:
	$(GOLANGCI_LINT) run --tests $(PACKAGES)

# Installs the web, C and C# clients outside the checkout, and tests each. See docs/clients.md.
clients-test:
	bash clients/demo/with-session bash clients/demo/with-server bash -c 'bash clients/web/test && bash clients/native/test'

clients-lint:
	bash clients/web/lint
	bash clients/native/lint

# Builds and links the Windows library. It compiles everything anew, so clients-test leaves it out.
clients-windows:
	bash clients/native/link-windows

# This many faults on real processes. It runs in real time, so not beside other tests. See docs/cluster.md.
FAULTS ?= 3
cluster-test:
	$(GO_TEST) -count=1 -v -timeout 0 ./cluster -run TestPromisesHoldThroughFaults -faults $(FAULTS)

build:
	go build $(PACKAGES)
	go vet $(PACKAGES)

# Fresh seeds of the fault simulator, for this long. See docs/reliability.md.
FOR ?= 20s
soak:
	@go run ./soak -for $(FOR)

# Each fuzz target in turn, FOR each, with this many KiB for each process. ONLY=FuzzSaves picks one.
ONLY ?= Fuzz
FUZZ_MEMORY ?= 2097152
fuzz:
	@ulimit -d $(FUZZ_MEMORY) && grep -ro --include='*_fuzz_test.go' '^func Fuzz[A-Za-z]*' . | grep ':func $(ONLY)' | sed 's|/[^/]*:func | |' | \
	while read -r package target; do \
		echo "$$package $$target"; \
		go test "$$package" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FOR) -fuzzminimizetime 20x </dev/null || exit; \
	done

# The other engines that `go run ./bench` compares with. See docs/performance.md.
peers:
	$(MAKE) --keep-going -C bench/peers
