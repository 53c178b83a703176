//go:build browser

// Package browser drives Chromium for the tests of the project's web pages.
package browser

import (
	"bufio"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
)

// patience bounds a wait that only a fault makes long. With no GPU and busy cores, a
// march across the town takes most of a minute.
const patience = 3 * time.Minute

// A Tab is a page of headless Chromium. It is driven by the DevTools protocol
// over a pipe, which takes so little that users are spared a dependency.
type Tab struct {
	t        *testing.T
	commands *os.File
	pipe     *os.File
	replies  *bufio.Reader
	session  string
	calls    int
}

// An Object holds the parameters of a command.
type Object = map[string]any

// Open starts the browser named by $CHROMIUM, or else chromium. The page may still be loading.
func Open(t *testing.T, url string) *Tab {
	args := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(), "--disable-gpu", "--disable-quic",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium won't start as root without it.
	}
	theirCommands, commands, err := os.Pipe()
	require.NoError(t, err)
	replies, theirReplies, err := os.Pipe()
	require.NoError(t, err)
	browser := exec.Command(cmp.Or(os.Getenv("CHROMIUM"), "chromium"), args...)
	browser.ExtraFiles = []*os.File{theirCommands, theirReplies}
	require.NoError(t, browser.Start(), "install Chromium, or set CHROMIUM to its path")
	theirCommands.Close()
	theirReplies.Close()
	t.Cleanup(func() {
		commands.Close() // This tells the browser to quit.
		defer time.AfterFunc(patience, func() { _ = browser.Process.Kill() }).Stop()
		_ = browser.Wait()
		replies.Close()
	})

	b := &Tab{t: t, commands: commands, pipe: replies, replies: bufio.NewReader(replies)}
	target := Call[struct{ TargetID string }](b, "Target.createTarget", Object{"url": "about:blank"})
	b.session = Call[struct{ SessionID string }](b, "Target.attachToTarget", Object{"targetId": target.TargetID, "flatten": true}).SessionID
	b.Do("Runtime.enable", nil)
	b.Resize(1440, 900)
	b.Do("Page.navigate", Object{"url": url})
	return b
}

// Call sends a command and waits for its result. Whatever the page throws or
// logs meanwhile, as a Go panic does, fails the test.
func Call[Result any](b *Tab, method string, params Object) (result Result) {
	b.t.Helper()
	b.calls++
	command, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Object `json:"params,omitempty"`
	}{b.calls, b.session, method, params})
	require.NoError(b.t, err)
	_, err = b.commands.Write(append(command, 0))
	require.NoError(b.t, err, method)
	require.NoError(b.t, b.pipe.SetReadDeadline(time.Now().Add(patience)))
	for {
		text, err := b.replies.ReadBytes(0)
		require.NoError(b.t, err, method)
		var reply struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
		}
		require.NoError(b.t, json.Unmarshal(text[:len(text)-1], &reply))
		if reply.Error != nil || reply.Method == "Runtime.exceptionThrown" || reply.Method == "Runtime.consoleAPICalled" {
			b.t.Fatalf("during %s: %s", method, text)
		}
		if reply.ID == b.calls {
			require.NoError(b.t, json.Unmarshal(reply.Result, &result), method)
			return result
		}
	}
}

// Do sends a command whose result is of no use.
func (b *Tab) Do(method string, params Object) {
	b.t.Helper()
	Call[struct{}](b, method, params)
}

// Resize sets the size of the window, in pixels.
func (b *Tab) Resize(width, height int) {
	b.Do("Emulation.setDeviceMetricsOverride", Object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

// Eval returns the value of a JavaScript expression.
func Eval[Value any](b *Tab, expression string) Value {
	b.t.Helper()
	reply := Call[struct {
		Result           struct{ Value Value }
		ExceptionDetails json.RawMessage
	}](b, "Runtime.evaluate", Object{"expression": expression, "returnByValue": true, "awaitPromise": true})
	require.Empty(b.t, string(reply.ExceptionDetails), expression)
	return reply.Result.Value
}

// Await polls until something holds.
func (b *Tab) Await(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		require.True(b.t, time.Now().Before(deadline), "still waiting for %s", what)
	}
}

// Settle waits until what has been done is painted.
func (b *Tab) Settle() {
	Eval[float64](b, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

// Hover moves the mouse to a pixel of the window.
func (b *Tab) Hover(at geom.Vec) {
	b.Do("Input.dispatchMouseEvent", Object{"type": "mouseMoved", "x": at.X, "y": at.Y})
	b.Settle()
}

// Click presses the left button at a pixel of the window, and lets go.
func (b *Tab) Click(at geom.Vec) {
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.Do("Input.dispatchMouseEvent", Object{"type": event, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
	}
	b.Settle()
}

// Press types a key, given by its name and its Windows key code.
func (b *Tab) Press(key string, code int) {
	for _, event := range []string{"rawKeyDown", "keyUp"} {
		b.Do("Input.dispatchKeyEvent", Object{"type": event, "key": key, "windowsVirtualKeyCode": code})
	}
	b.Settle()
}

// Drag moves the mouse from one pixel to another with the left button held.
func (b *Tab) Drag(from, to geom.Vec) {
	mouse := func(event string, at geom.Vec) {
		b.Do("Input.dispatchMouseEvent", Object{"type": event, "x": at.X, "y": at.Y, "button": "left", "buttons": 1, "clickCount": 1})
	}
	mouse("mousePressed", from)
	mouse("mouseMoved", from.Lerp(to, 0.5))
	mouse("mouseMoved", to)
	mouse("mouseReleased", to)
	b.Settle()
}

// Box returns the pixels of the window that the first element with a CSS selector covers.
func (b *Tab) Box(selector string) geom.Rect {
	b.t.Helper()
	r := Eval[struct{ Left, Top, Right, Bottom float64 }](b, "document.querySelector("+strconv.Quote(selector)+").getBoundingClientRect().toJSON()")
	return geom.R(r.Left, r.Top, r.Right, r.Bottom)
}

// Screenshot returns the window as a PNG file.
func (b *Tab) Screenshot() []byte {
	return Call[struct{ Data []byte }](b, "Page.captureScreenshot", nil).Data
}
