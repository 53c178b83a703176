package scenario

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// A document is the inside of a JSON object, laid out with one thing to a line.
type document struct {
	text  []byte
	depth int
	// needsComma is whether the innermost list or object has a member yet.
	needsComma bool
	err        error
}

func (d *document) line(key string) {
	if d.needsComma {
		d.text = append(d.text, ',')
	}
	d.text = fmt.Appendf(d.text, "\n%*s", 2*d.depth+2, "")
	if key != "" {
		d.text = fmt.Appendf(d.text, "%q: ", key)
	}
}

// encode is [json.Marshal] that leaves <, > and & as they are.
func encode(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

func (d *document) value(key string, value any) {
	text, err := encode(value)
	if d.err == nil {
		d.err = err
	}
	d.line(key)
	d.text, d.needsComma = append(d.text, text...), true
}

func (d *document) open(key string, bracket byte) {
	d.line(key)
	d.text, d.depth, d.needsComma = append(d.text, bracket), d.depth+1, false
}

func (d *document) close(bracket byte) {
	d.depth, d.needsComma = d.depth-1, false
	d.line("")
	d.text, d.needsComma = append(d.text, bracket), true
}

func optional[T comparable](d *document, key string, value T) {
	if value != *new(T) {
		d.value(key, value)
	}
}

func list[T, J any](d *document, key string, items []T, toJSON func(T) J) {
	if len(items) == 0 {
		return
	}
	d.open(key, '[')
	for _, item := range items {
		d.value("", toJSON(item))
	}
	d.close(']')
}
