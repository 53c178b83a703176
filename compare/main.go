// Compare runs pathfinding planners on scenarios and levels, and reports how
// each of them does: as tables, as pictures and as a web page.
//
// Usage:
//
//	compare [flags] [FILE or FOLDER ...]
//
// With no file it runs the seven scenarios that it carries. See compare --help,
// and docs/compare.md in the repository.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/gridless/gridless/compare/internal/app"
	"github.com/gridless/gridless/compare/internal/tables"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C is not caught, in case the first waits on a stuck write.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	f := newFlags()
	settings, err := f.parse(args)
	switch {
	case f.help:
		fmt.Fprint(stdout, f.usage())
	case f.version:
		fmt.Fprintln(stdout, "compare (gridless)", version(), runtime.Version())
	case err != nil:
		fmt.Fprintf(stderr, "compare: %s\nSee compare --help.\n", tables.Tame(err.Error()))
		return app.ExitBadInput
	default:
		return app.Run(ctx, settings, stdout, stderr)
	}
	return app.ExitOK
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
