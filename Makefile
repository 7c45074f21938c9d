.PHONY: test peers

test:
	go test ./... ./bench/...

# The other engines that `go run ./bench` compares with. See docs/performance.md.
peers:
	$(MAKE) --keep-going -C bench/peers
