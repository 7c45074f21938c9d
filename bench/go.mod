module github.com/motorpool/motorpool/bench

go 1.25.0

require (
	github.com/coder/websocket v1.8.15
	github.com/quic-go/quic-go v0.60.0
	github.com/motorpool/motorpool v0.0.0-20270105191806-fbfd276f6c00
	github.com/motorpool/motorpool/host v0.0.0-20270105191813-dbe7698ed6d7
	google.golang.org/protobuf v1.36.8
)

require (
	golang.org/x/crypto v0.51.0 // indirect
	golang.org/x/net v0.55.0 // indirect
	golang.org/x/sys v0.45.0 // indirect
)
