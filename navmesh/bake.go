package navmesh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/gridless/gridless/navmesh/internal/hubs"
)

var (
	// ErrTooLarge is wrapped by the error of a bake that would pass its MaxBytes.
	ErrTooLarge = hubs.ErrTooLarge
	// ErrOutdated is wrapped by the error of a bake that a Sync overtook.
	ErrOutdated = errors.New("the world has changed")
)

// BakeConfig says how to bake. The zero BakeConfig suits most worlds.
type BakeConfig struct {
	// MaxBytes is the most memory that the baked data may take; 0 stands for
	// 512 MiB. While it works, a bake needs about four times what it keeps.
	MaxBytes int
	// Workers is the number of cores to use; 0 stands for all. It has no bearing on any answer.
	Workers int
	// Progress, if set, is told the share that is done, which rises from 0 to 1.
	// It is called on the goroutine that called Bake.
	Progress func(done float64)
}

const defaultMaxBytes = 512 << 20

// Bake works out tables with which queries need no search. They are then many
// times quicker, as exact as before, and make no expansions. Queries go on
// while it runs, so a game may call it on a goroutine of its own.
//
// The tables serve the snapshot that the planner has now. After a Sync to
// another, queries search again until the next Bake. In a world with regions, links
// or decks they always search, and Bake does nothing. After an error, too, the
// planner works as before.
//
// Of paths that are equally short, a baked planner may pick another. The peers of
// a lockstep game must therefore wait for Bake before their next query.
func (p *Planner) Bake(ctx context.Context, config BakeConfig) error {
	if config.MaxBytes < 0 || config.Workers < 0 {
		return fmt.Errorf("navmesh: the bake's MaxBytes is %d and its Workers %d; neither may be negative", config.MaxBytes, config.Workers)
	}
	v := p.current.Load()
	options := hubs.Options{
		MaxBytes: cmp.Or(config.MaxBytes, defaultMaxBytes),
		Workers:  min(cmp.Or(config.Workers, runtime.GOMAXPROCS(0)), 256),
		Progress: config.Progress,
		Halt: func() error {
			if p.current.Load().space != v.space {
				return ErrOutdated
			}
			return ctx.Err()
		},
	}
	if options.Progress == nil {
		options.Progress = func(float64) {}
	}
	if snapshot := v.space.Snapshot(); v.baked == nil && !snapshot.HasRegions() && !snapshot.HasLinks() && !snapshot.HasDecks() {
		index, err := hubs.Bake(v.site.Mesh, options)
		if errors.Is(err, ErrTooLarge) {
			return fmt.Errorf("navmesh: the bake is %w of %d bytes; raise MaxBytes, or go on unbaked", err, options.MaxBytes)
		} else if err != nil {
			return fmt.Errorf("navmesh: the bake was stopped: %w", err)
		}
		p.current.CompareAndSwap(v, v.with(index))
	}
	options.Progress(1)
	return nil
}

// Baked reports whether queries are now answered from baked tables.
func (p *Planner) Baked() bool { return p.current.Load().baked != nil }
