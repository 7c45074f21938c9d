package browsertest_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience bounds each wait. It is long, as the browser draws without a graphics card.
const patience = 90 * time.Second

// startSandbox builds and runs the example, and returns the address that it prints.
func startSandbox(t *testing.T, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	program := filepath.Join(t.TempDir(), "sandbox.exe")
	if out, err := exec.Command("go", "build", "-o", program, "github.com/motorpool/motorpool/examples/sandbox").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var complaints strings.Builder
	sandbox := exec.Command(program, args...)
	sandbox.Stderr = &complaints
	out, err := sandbox.StdoutPipe()
	if err == nil {
		err = sandbox.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = sandbox.Process.Kill()
		if _ = sandbox.Wait(); complaints.Len() > 0 {
			t.Errorf("the sandbox logged: %s", &complaints)
		}
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(address)
}

func startBrowser(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),   // Chromium cannot start as root with it
		chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL in software
		chromedp.Flag("disable-component-update", true),
		chromedp.WSURLReadTimeout(patience),
	)
	if program := os.Getenv("CHROMIUM"); program != "" {
		options = append(options, chromedp.ExecPath(program))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, _ := chromedp.NewContext(allocator)
	if err := chromedp.Run(browser); err != nil {
		t.Fatalf("starting Chromium, which host/install-chromium installs: %v", err)
	}
	t.Cleanup(func() { _ = chromedp.Cancel(browser) })
	return browser
}

type tab struct {
	t       *testing.T
	context context.Context
}

// openTab opens a page with few pixels, which is quick to draw.
func openTab(browser context.Context, t *testing.T, address string) tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	if err := chromedp.Run(ctx, chromedp.EmulateViewport(800, 600, chromedp.EmulateScale(0.25)), chromedp.Navigate(address)); err != nil {
		t.Fatal(err)
	}
	return tab{t, ctx}
}

// openPlayer opens the sandbox, waits for its first frame, and fails the test on any error in the console.
// Scripts can then read the frame on the screen as page.drawn.
func openPlayer(browser context.Context, t *testing.T, address string) tab {
	t.Helper()
	b := openTab(browser, t, "about:blank")
	complaints := make(chan string, 16)
	chromedp.ListenTarget(b.context, func(event any) {
		if text := complaintIn(event); text != "" && len(complaints) < cap(complaints) {
			complaints <- text
		}
	})
	t.Cleanup(func() {
		for len(complaints) > 0 {
			t.Errorf("the console has: %s", <-complaints)
		}
	})
	b.do(chromedp.Navigate(address))
	b.await(`document.getElementById('player').textContent !== ''`)
	b.run(`import('/page/main.js').then(module => { window.page = module; })`, nil)
	return b
}

func complaintIn(event any) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		return e.ExceptionDetails.Error()
	case *runtime.EventConsoleAPICalled:
		if e.Type == runtime.APITypeError {
			return fmt.Sprintf("console.error(%s%s)", e.Args[0].Value, e.Args[0].Description)
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == log.LevelError || strings.Contains(e.Entry.Text, "INVALID_") { // WebGL's errors are warnings
			return e.Entry.Text
		}
	}
	return ""
}

func (b tab) do(actions ...chromedp.Action) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.context, patience)
	defer cancel()
	if err := chromedp.Run(ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// run evaluates a script, waits for its promise if it gives one, and stores the value unless result is nil.
func (b tab) run(script string, result any) {
	b.t.Helper()
	b.do(chromedp.Evaluate(script, result, func(p *runtime.EvaluateParams) *runtime.EvaluateParams { return p.WithAwaitPromise(true) }))
}

// await waits for a script to give true.
func (b tab) await(condition string) {
	b.t.Helper()
	for deadline, met := time.Now().Add(patience), false; ; time.Sleep(50 * time.Millisecond) {
		if b.run("Boolean("+condition+")", &met); met {
			return
		}
		if time.Now().After(deadline) {
			var text string
			b.run("document.body.innerText", &text)
			b.t.Fatalf("never true: %s\nThe page says: %q", condition, text)
		}
	}
}

func (b tab) awaitText(id, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`document.getElementById(%q).textContent.includes(%q)`, id, text))
}

func (b tab) click(id string) {
	b.t.Helper()
	b.run(fmt.Sprintf(`document.getElementById(%q).click()`, id), nil)
}

func (b tab) key(motion input.KeyType, code string) {
	b.t.Helper()
	b.do(input.DispatchKeyEvent(motion).WithCode(code))
}

func (b tab) tap(code string) {
	b.t.Helper()
	b.key(input.KeyDown, code)
	b.key(input.KeyUp, code)
}
