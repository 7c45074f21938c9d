// Package peer runs the harnesses in bench/peers. Each reads a scene as
// little-endian float32 values, and times itself.
package peer

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/motorpool/motorpool/bench/internal/runner"
)

// Program is a harness, and the file whose absence means that it is not installed.
type Program struct {
	command []string
	needs   string
}

// Native returns a compiled harness.
func Native(name string) Program {
	path := inPeers("build", name)
	return Program{[]string{path}, path}
}

// Node returns a script that needs an npm package.
func Node(script, npmPackage string) Program {
	return Program{[]string{"node", inPeers("node", script)}, inPeers("node", "node_modules", npmPackage)}
}

// Node22 returns a script that needs that version of Node.js.
func Node22(script string) Program {
	node := inPeers("build", "node-prefix", "bin", "node")
	return Program{[]string{node, inPeers("node", script)}, node}
}

func inPeers(elements ...string) string {
	return runner.InCheckout("bench", "peers", filepath.Join(elements...))
}

// Input is a scene on its way to a harness.
type Input []byte

// Add appends values.
func (in *Input) Add(values ...float64) {
	for _, value := range values {
		*in = binary.LittleEndian.AppendUint32(*in, math.Float32bits(float32(value)))
	}
}

// Run feeds the harness a scene, and decodes its answer from JSON.
func (p Program) Run(in Input, answer any) error {
	output, err := p.Output(in)
	if err != nil {
		return err
	}
	return json.Unmarshal(output, answer)
}

// Command returns the harness, not yet started, with a scene as its input.
func (p Program) Command(in Input, arguments ...string) (*exec.Cmd, error) {
	if _, err := os.Stat(p.needs); err != nil {
		return nil, runner.ErrMissing
	}
	command := exec.Command(p.command[0], slices.Concat(p.command[1:], arguments)...)
	command.Stdin = bytes.NewReader(in)
	return command, nil
}

// Output feeds the harness a scene, and returns its answer.
func (p Program) Output(in Input) ([]byte, error) {
	command, err := p.Command(in)
	if err != nil {
		return nil, err
	}
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%v: %w", p.command, err)
	}
	return output, nil
}
