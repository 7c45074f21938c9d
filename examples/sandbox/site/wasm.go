package site

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const wasmPackage = "github.com/motorpool/motorpool/examples/sandbox/client/wasm"

// Wasm is the client for a browser.
type Wasm struct {
	Program []byte
	Loader  []byte // Go's wasm_exec.js, which must be of the version that built the program
}

// BuildWasm compiles the client with the go command on the PATH. Under go run, that is the one that is running.
func BuildWasm(ctx context.Context) (wasm Wasm, err error) {
	folder, err := os.MkdirTemp("", "sandbox")
	if err != nil {
		return wasm, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	file := filepath.Join(folder, "client.wasm")
	if _, err := runGo(ctx, "build", "-buildvcs=false", "-o", file, wasmPackage); err != nil {
		return wasm, err
	}
	root, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return wasm, err
	}
	if wasm.Program, err = os.ReadFile(file); err != nil {
		return wasm, err
	}
	wasm.Loader, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return wasm, err
}

// runGo runs the go command beside this source file, or, if -trimpath has hidden that, in the working folder.
func runGo(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	if _, source, _, _ := runtime.Caller(0); filepath.IsAbs(source) {
		command.Dir = filepath.Dir(source)
	}
	var complaints strings.Builder
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), &complaints
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("building the page's wasm, which needs Go and the sandbox's source: %w\n%s", err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}
