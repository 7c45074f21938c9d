module github.com/motorpool/motorpool

go 1.23

require (
	github.com/google/go-cmp v0.5.9
	pgregory.net/rapid v1.1.0
)
