// Package testdata carries the scenarios of the studies, so that compare can
// run them from anywhere.
package testdata

import "embed"

// Studies holds the files study1-*.json to study5-*.json.
//
//go:embed study*.json
var Studies embed.FS
