// Package output writes compare's files: each whole or not at all, under a name
// that no scenario can steer and no other has taken.
package output

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// A Gate lets one write through at a time, until it is shut.
type Gate struct {
	mutex sync.Mutex
	shut  bool
}

// Shut waits for the write under way, and refuses all later ones. After it the
// process may end at any moment, and leave no half-written file.
func (g *Gate) Shut() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.shut = true
}

func (g *Gate) pass(write func() error) error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.shut {
		return errors.New("interrupted")
	}
	return write()
}

// Write writes to a stream.
func (g *Gate) Write(w io.Writer, content []byte) error {
	return g.pass(func() error {
		_, err := w.Write(content)
		return err
	})
}

// WriteFile replaces a file in one step, and makes its folder if need be.
func (g *Gate) WriteFile(path string, content []byte) error {
	return g.pass(func() error {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is there already, and is not a plain file", path)
		}
		draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".compare-%x.tmp", rand.Uint64()))
		err := os.WriteFile(draft, content, 0o666)
		if err == nil {
			err = os.Rename(draft, path)
		}
		if err != nil {
			os.Remove(draft)
		}
		return err
	})
}

// RemoveOwn removes a picture that an earlier run wrote, if there is one.
func (g *Gate) RemoveOwn(path string) error {
	return g.pass(func() error {
		if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 || Foreign(path, IsSigned) {
			return nil
		}
		return os.Remove(path)
	})
}

// Names hands out the stems of file names. The zero value has handed out none.
type Names struct{ taken map[string]bool }

const longestStem = 48

var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`)

// Claim turns a scenario's name into a stem of its own: letters of any script
// in lower case, digits and single dashes. What follows a dot is the caller's.
func (n *Names) Claim(name string) string {
	words := strings.FieldsFunc(strings.ToLower(strings.ToUpper(name)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	letters := []rune(strings.Join(words, "-"))
	base := strings.TrimSuffix(string(letters[:min(len(letters), longestStem)]), "-")
	if base == "" || windowsDevice.MatchString(base) {
		base = strings.TrimSuffix("scenario-"+base, "-")
	}
	if n.taken == nil {
		n.taken = map[string]bool{}
	}
	stem := base
	for i := 2; n.taken[stem]; i++ {
		stem = fmt.Sprint(base, "-", i)
	}
	n.taken[stem] = true
	return stem
}
