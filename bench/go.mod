module github.com/motorpool/motorpool/bench

go 1.23

require (
	github.com/motorpool/motorpool v0.0.0-00010101000000-000000000000
	google.golang.org/protobuf v1.36.6
)

replace github.com/motorpool/motorpool => ../
