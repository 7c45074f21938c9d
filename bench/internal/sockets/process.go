package sockets

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// process is a program that runs, and whose output is read by the line.
type process struct {
	command *exec.Cmd
	lines   chan string
}

// start returns once the program has printed a line with some text, on either stream.
func start(command *exec.Cmd, ready string) (*process, error) {
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		return nil, err
	}
	p := &process{command, make(chan string, 1<<14)}
	go func() {
		defer close(p.lines)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			p.lines <- lines.Text()
		}
	}()
	var last string
	for last = range p.lines {
		if strings.Contains(last, ready) {
			return p, nil
		}
	}
	return nil, fmt.Errorf("%v ended early (%w): %s", command.Args, command.Wait(), last)
}

// interrupt sends SIGINT, and returns the last line that the program prints.
func (p *process) interrupt() (last string, err error) {
	if err := p.command.Process.Signal(os.Interrupt); err != nil {
		return "", err
	}
	var all []string
	for last = range p.lines {
		all = append(all, last)
	}
	if err := p.command.Wait(); err != nil {
		return "", fmt.Errorf("%v: %w: %q", p.command.Args, err, all)
	}
	return last, nil
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have ended
	_ = p.command.Wait()
}

// processorTime returns the user and system time of all of its threads, from Linux's /proc.
func (p *process) processorTime() (time.Duration, error) {
	const userField, systemField, unit = 11, 12, 10 * time.Millisecond // counted from after the name
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.command.Process.Pid))
	if err != nil {
		return 0, err
	}
	_, afterName, _ := strings.Cut(string(stat), ") ")
	var total time.Duration
	for _, field := range strings.Fields(afterName)[userField : systemField+1] {
		count, err := strconv.Atoi(field)
		if err != nil {
			return 0, err
		}
		total += time.Duration(count) * unit
	}
	return total, nil
}

// freeAddress returns a loopback address whose port was free just now.
func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
