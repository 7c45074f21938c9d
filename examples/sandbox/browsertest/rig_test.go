package browsertest_test

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/examples/sandbox/server"
	"github.com/motorpool/motorpool/examples/sandbox/site"
	"github.com/motorpool/motorpool/vehicles"
)

// patience bounds each wait. It is long, as the browser draws without a graphics card.
const patience = 90 * time.Second

// All the tests share these, which are slow to make.
var (
	browser context.Context
	wasm    site.Wasm
)

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		return
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),   // Chromium cannot start as root with it
		chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL in software
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-background-timer-throttling", false), // a hidden tab is as users have it
		chromedp.WSURLReadTimeout(patience),
	)
	if program := os.Getenv("CHROMIUM"); program != "" {
		options = append(options, chromedp.ExecPath(program))
	}
	var err error
	if wasm, err = site.BuildWasm(context.Background()); err != nil {
		log.Fatal(err)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ = chromedp.NewContext(allocator)
	if err := chromedp.Run(browser); err != nil {
		log.Fatalf("starting Chromium, which host/install-chromium installs: %v", err)
	}
	m.Run()
	_ = chromedp.Cancel(browser)
	stop()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sandbox is the program's parts in this process, where a test can set a scene.
type sandbox struct {
	t       *testing.T
	host    *server.Host
	address string
}

// startSandbox also lets the test run beside others.
func startSandbox(t *testing.T) sandbox {
	t.Helper()
	t.Parallel()
	kinds, err := server.LoadKinds("")
	check(t, err)
	host, err := server.Listen(kinds)
	check(t, err)
	web, err := site.Listen(0, host, wasm)
	check(t, err)
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- host.Run(ctx) }()
	t.Cleanup(func() {
		stop()
		check(t, errors.Join(<-stopped, web.Close()))
	})
	return sandbox{t, host, web.URL}
}

// editCar changes the oldest car.
func (s sandbox) editCar(change func(motorpool.Vehicles, vehicles.Vehicle) error) {
	s.t.Helper()
	check(s.t, s.host.Runner.Do(s.t.Context(), func(world *motorpool.World) error {
		for v := range world.Vehicles().All() {
			if v.Record == "car" {
				return change(world.Vehicles(), v)
			}
		}
		return errors.New("there is no car")
	}))
}

// startProgram runs the real program from another folder, and returns it with the address that it prints.
func startProgram(t *testing.T, args ...string) (*os.Process, string) {
	t.Helper()
	folder := t.TempDir()
	program := filepath.Join(folder, "sandbox.exe")
	if out, err := exec.Command("go", "build", "-o", program, "..").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var logged strings.Builder
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = folder, &logged
	out, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		if _ = command.Wait(); strings.Count(logged.String(), "\n") != 1 { // that it is building
			t.Errorf("the sandbox logged: %s", &logged)
		}
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	return command.Process, strings.TrimSpace(address)
}
