// Package child runs parts of a program in processes of their own, which never outlive it.
//
// A child is the same executable, started in a [Role]. It reads commands from its standard
// input and writes reports to its standard output, as JSON, and ends when its input closes.
package child

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
)

// roleVariable names the role in a child's environment.
const roleVariable = "MOTORPOOL_CHILD"

// Role is a kind of child, with the types of its settings, of its commands and of its reports.
type Role[Settings, Command, Report any] struct {
	Name string
	// Run is the child's main function. Any goroutine may call report, which returns once the parent is sure to get it.
	Run func(settings Settings, commands <-chan Command, report func(Report)) error
}

// Main returns at once unless this process was started in the role. Then it plays it and exits.
func (r Role[Settings, Command, Report]) Main() {
	if os.Getenv(roleVariable) != r.Name {
		return
	}
	if err := r.play(); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", r.Name, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (r Role[Settings, Command, Report]) play() error {
	input := json.NewDecoder(os.Stdin)
	var settings Settings
	if err := input.Decode(&settings); err != nil {
		return err
	}
	commands := make(chan Command, 1024)
	go func() {
		readEach(input, func(command Command) { commands <- command })
		os.Exit(1) // the parent is gone
	}()
	var writing sync.Mutex
	output := json.NewEncoder(os.Stdout)
	return r.Run(settings, commands, func(report Report) {
		writing.Lock()
		defer writing.Unlock()
		if err := output.Encode(report); err != nil {
			panic(err)
		}
	})
}

func readEach[T any](decoder *json.Decoder, take func(T)) {
	for {
		var value T
		if decoder.Decode(&value) != nil {
			return
		}
		take(value)
	}
}

// Process is a child that has been started. Any goroutine may use it.
type Process[Command any] struct {
	command *exec.Cmd
	ended   chan struct{}
	exit    error // once it has ended

	writing sync.Mutex
	input   io.Writer
}

// Start starts a child. Its reports go to take, in order, on a goroutine of their own.
func (r Role[Settings, Command, Report]) Start(settings Settings, take func(Report)) (*Process[Command], error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command(executable)
	command.Env = append(os.Environ(), roleVariable+"="+r.Name)
	command.Stderr = os.Stderr
	command.SysProcAttr = tiedToParent()
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p := &Process[Command]{command: command, input: input, ended: make(chan struct{})}
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // Linux kills the child when the thread that started it ends
		err := command.Start()
		started <- err
		if err != nil {
			return
		}
		readEach(json.NewDecoder(output), take)
		p.exit = command.Wait()
		close(p.ended)
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	if err := json.NewEncoder(input).Encode(settings); err != nil {
		p.Kill()
		return nil, err
	}
	return p, nil
}

// Send gives the child a command. It fails if the child has ended.
func (p *Process[Command]) Send(command Command) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	return json.NewEncoder(p.input).Encode(command)
}

// ID returns the process id.
func (p *Process[Command]) ID() int { return p.command.Process.Pid }

// Ended is closed once the child has exited, and all of its reports have been taken.
func (p *Process[Command]) Ended() <-chan struct{} { return p.ended }

// Wait waits for the child to end, and returns nil if it exited with 0.
func (p *Process[Command]) Wait() error {
	<-p.ended
	return p.exit
}

// Kill ends the child at once, and waits for that.
func (p *Process[Command]) Kill() {
	_ = p.command.Process.Kill() // it may have ended
	<-p.ended
}
