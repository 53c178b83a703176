//go:build browser

package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
)

// patience bounds a wait that only a fault makes long.
const patience = 60 * time.Second

// A tab is a page of headless Chromium. It is driven by the DevTools protocol
// over a pipe, which takes so little that users are spared a dependency.
type tab struct {
	t        *testing.T
	commands *os.File
	pipe     *os.File
	replies  *bufio.Reader
	session  string
	calls    int
}

type object = map[string]any

// openTab starts the browser named by $CHROMIUM, or else chromium.
func openTab(t *testing.T, url string) *tab {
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

	b := &tab{t: t, commands: commands, pipe: replies, replies: bufio.NewReader(replies)}
	target := call[struct{ TargetID string }](b, "Target.createTarget", object{"url": "about:blank"})
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", object{"targetId": target.TargetID, "flatten": true}).SessionID
	b.do("Runtime.enable", nil)
	b.resize(1440, 900)
	b.do("Page.navigate", object{"url": url})
	return b
}

// call sends a command and waits for its result. Whatever the page throws or
// logs meanwhile, as a Go panic does, fails the test.
func call[Result any](b *tab, method string, params object) (result Result) {
	b.t.Helper()
	b.calls++
	command, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  object `json:"params,omitempty"`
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

func (b *tab) do(method string, params object) {
	b.t.Helper()
	call[struct{}](b, method, params)
}

func (b *tab) resize(width, height int) {
	b.do("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

// eval returns the value of a JavaScript expression.
func eval[Value any](b *tab, expression string) Value {
	b.t.Helper()
	reply := call[struct {
		Result           struct{ Value Value }
		ExceptionDetails json.RawMessage
	}](b, "Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true})
	require.Empty(b.t, string(reply.ExceptionDetails), expression)
	return reply.Result.Value
}

func (b *tab) await(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		require.True(b.t, time.Now().Before(deadline), "still waiting for %s", what)
	}
}

// settle waits until what has been done is painted.
func (b *tab) settle() {
	eval[float64](b, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

func (b *tab) hover(at geom.Vec) {
	b.do("Input.dispatchMouseEvent", object{"type": "mouseMoved", "x": at.X, "y": at.Y})
	b.settle()
}

func (b *tab) click(at geom.Vec) {
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		b.do("Input.dispatchMouseEvent", object{"type": event, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
	}
	b.settle()
}

func (b *tab) press(key string, code int) {
	for _, event := range []string{"rawKeyDown", "keyUp"} {
		b.do("Input.dispatchKeyEvent", object{"type": event, "key": key, "windowsVirtualKeyCode": code})
	}
	b.settle()
}
