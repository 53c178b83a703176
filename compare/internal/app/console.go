package app

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/tables"
)

const (
	barSteps    = 1000
	barInterval = 100 * time.Millisecond
)

// A console is standard error: lines of text and, on a terminal, a progress bar
// below them. It is safe from many goroutines.
type console struct {
	mutex    sync.Mutex
	w        io.Writer
	terminal bool

	// bar is nil while none is shown.
	bar        *progressbar.ProgressBar
	file, task string
	drawn      time.Time
}

func newConsole(w io.Writer) *console {
	file, isFile := w.(*os.File)
	return &console{w: w, terminal: isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"}
}

func (c *console) say(line string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.hideBar()
	fmt.Fprintln(c.w, "compare:", tables.Tame(line))
}

// close says a last line. Work that is still winding down is not heard from.
func (c *console) close(line string) {
	c.say(line)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.hideBar()
	c.w, c.terminal = io.Discard, false
}

func (c *console) remarks(file string, notes, warnings []string) {
	for _, note := range notes {
		c.say(file + ": " + note)
	}
	for _, warning := range warnings {
		c.say(file + ": warning: " + warning)
	}
}

// failures is for the log of a CI job, whose report may have gone to a file.
func (c *console) failures(r *report.Report) {
	for _, s := range r.Scenarios {
		if len(s.Failures) > 0 {
			c.say(s.File + ": " + tables.FailureText(s.Failures[0]))
		}
	}
	c.say(report.Count(r.Failures(), "expectation") + " failed")
}

// begin names the file that later progress is about.
func (c *console) begin(path string, index, count int) {
	name := []rune(tables.Tame(filepath.Base(path)))
	c.file = string(name[:min(len(name), 24)])
	if count > 1 {
		c.file = fmt.Sprintf("%d/%d %s", index+1, count, c.file)
	}
	c.progress("reading", 0, 1)
}

// progress is cheap enough to call between timed queries.
func (c *console) progress(task string, done, total int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.terminal || task == c.task && time.Since(c.drawn) < barInterval {
		return
	}
	if c.bar == nil {
		c.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(c.w), progressbar.OptionSetWidth(14),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	}
	c.task, c.drawn = task, time.Now()
	c.bar.Describe(c.file + ": " + task)
	// A bar that can't be drawn is no reason to stop.
	_ = c.bar.Set(min(barSteps*done/max(total, 1), barSteps-1))
}

func (c *console) clear() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.hideBar()
}

func (c *console) hideBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar, c.task = nil, ""
	}
}
