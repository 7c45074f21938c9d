package browsertest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// skipDrawing leaves out WebGL's triangles, which would take every core, until a test sets window.drawing.
const skipDrawing = `{
	const { prototype } = WebGL2RenderingContext;
	for (const name of ['drawArrays', 'clear']) {
		const real = prototype[name];
		prototype[name] = function (...args) { if (window.drawing) real.apply(this, args); };
	}
}`

type tab struct {
	t       *testing.T
	context context.Context
	close   func()
}

// openTab opens a window of its own that keeps the focus, with few pixels.
func openTab(t *testing.T) tab {
	t.Helper()
	id, err := target.CreateTarget("about:blank").WithNewWindow(true).Do(cdp.WithExecutor(browser, chromedp.FromContext(browser).Browser))
	check(t, err)
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithTargetID(id))
	t.Cleanup(closeTab)
	check(t, chromedp.Run(ctx, emulation.SetFocusEmulationEnabled(true)))
	b := tab{t, ctx, closeTab}
	b.resize(900, 600)
	return b
}

func (b tab) resize(width, height int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(0.25)))
}

// openPlayer opens the sandbox, waits for its first frame, and fails the test on any error in the console.
// Scripts can then read the frame on the screen as page.drawn.
func openPlayer(t *testing.T, address string) tab {
	t.Helper()
	b := openTab(t)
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
	b.do(chromedp.ActionFunc(func(ctx context.Context) error {
		_, err := page.AddScriptToEvaluateOnNewDocument(skipDrawing).Do(ctx)
		return err
	}), chromedp.Navigate(address))
	b.awaitText("player", "player")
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

func (b tab) text(id string) (text string) {
	b.t.Helper()
	b.run(fmt.Sprintf(`document.getElementById(%q).textContent`, id), &text)
	return text
}

// click uses the mouse, once the button is enabled.
func (b tab) click(id string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`document.getElementById(%q).matches(':enabled')`, id))
	b.do(chromedp.Click(id, chromedp.ByID))
}

// set changes a slider or a list.
func (b tab) set(id string, value any) {
	b.t.Helper()
	b.run(fmt.Sprintf(`{ const control = document.getElementById(%q); control.value = '%v'; control.dispatchEvent(new Event('input')); }`, id, value), nil)
}

func (b tab) key(motion input.KeyType, code string) {
	b.t.Helper()
	event := input.DispatchKeyEvent(motion).WithCode(code)
	if code == "Space" { // the browser presses a button by these
		event = event.WithKey(" ").WithWindowsVirtualKeyCode(' ')
	}
	b.do(event)
}

func (b tab) tap(code string) {
	b.t.Helper()
	b.key(input.KeyDown, code)
	b.key(input.KeyUp, code)
}

// holdUntil keeps a key down until a script gives true.
func (b tab) holdUntil(code, condition string) {
	b.t.Helper()
	b.key(input.KeyDown, code)
	b.await(condition)
	b.key(input.KeyUp, code)
}

// move keeps a key down until a vehicle has gone some metres. The vehicle is a script.
func (b tab) move(vehicle, code string, metres float64) {
	b.t.Helper()
	b.run(`window.start = `+vehicle+`.pose.slice(0, 3)`, nil)
	b.holdUntil(code, fmt.Sprintf(`Math.hypot(...start.map((from, i) => %s.pose[i] - from)) > %v`, vehicle, metres))
}

// getIn takes a seat in the vehicle that is nearest, once it is of a kind.
func (b tab) getIn(label string) {
	b.t.Helper()
	b.awaitText("name", label)
	b.tap("KeyE")
	b.await(`page.drawn.seated`)
}

// spawn waits until the player sits in the new vehicle.
func (b tab) spawn(record string) {
	b.t.Helper()
	b.run(`window.newest = Math.max(0, ...page.drawn.vehicles.map(v => v.id))`, nil)
	b.set("kind", record)
	b.click("spawn")
	b.await(`page.drawn.seated && page.drawn.subject.id > newest`)
}

// recordText keeps each text that an element has from now on in window.recorded, so that none is missed between two looks.
func (b tab) recordText(id string) {
	b.t.Helper()
	b.run(fmt.Sprintf(`{
		const element = document.getElementById(%q);
		window.recorded = [];
		new MutationObserver(() => recorded.push(element.textContent)).observe(element, { childList: true });
	}`, id), nil)
}

func (b tab) awaitRecorded(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`recorded.some(text => text.includes(%q))`, text))
}
