module github.com/motorpool/motorpool/clients

go 1.25.0

require (
	github.com/google/go-cmp v0.5.9
	github.com/motorpool/motorpool v0.0.0-20270105185346-d21777dc026a
	github.com/motorpool/motorpool/host v0.0.0-20270104223207-2fde5db8238a
)

// Some npm packages hold Go source.
ignore ./web/node_modules
