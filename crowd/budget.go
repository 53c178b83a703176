package crowd

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Stats counts a crowd's planning since it was made.
type Stats struct {
	// Plans is the number of routes given to agents, and Replans that of those
	// which replaced one to the same goal.
	Plans, Replans int
	// Planning is the time taken by them, and by syncing the planners.
	Planning time.Duration
	// Searches is the number of queries put to planners. One serves many agents.
	Searches int
	// Work is the planning done, as Config.WorkPerStep counts it.
	Work int64
}

// Stats returns how much planning the crowd has done.
func (c *Crowd) Stats() Stats { return c.stats }

// A request is an agent's turn for a route.
type request struct {
	need     need
	priority int32
	slot     int32
	age      float64
}

func (c *Crowd) request(a *agent) {
	r := &a.route
	if a.mode == crammed || r.need == needReview && c.now < r.plannedAt+reviewSeconds {
		return
	}
	q := request{r.need, a.priority, a.id.slot, r.plannedAt}
	if r.need == needOrder {
		q.age = -a.givenAt // the player has just clicked
	}
	c.needy = append(c.needy, q)
}

// spend charges for work.
func (c *Crowd) spend(work int64) {
	c.debt += work
	c.stats.Work += work
}

// borrow charges for a search that could not be paused. That holds up only other searches.
func (c *Crowd) borrow(work int64) {
	c.arrears += work
	c.stats.Work += work
}

// mostDebt is how many Steps' work a search that can't be paused may hold up.
const mostDebt = 4

// planRoutes does as much planning as one Step may. New orders go first, then
// routes that are broken, and last those that might be bettered. Whoever can do
// without a search, by repairing its route or by joining a corridor, does.
func (c *Crowd) planRoutes() (err error) {
	budget := int64(c.config.WorkPerStep)
	if budget == 0 {
		budget = baseWork + workPerAgent*int64(c.Len())
	}
	budget = min(budget, math.MaxInt32)
	defer func() {
		c.debt, c.arrears = max(0, min(c.debt-budget, mostDebt*budget)), max(0, min(c.arrears-budget, mostDebt*budget))
	}()
	c.dropNeedlessSearches()
	if len(c.needy) == 0 && !slices.ContainsFunc(c.planners, func(p *planner) bool { return p.due }) {
		return nil
	}
	defer func(began time.Time) { c.stats.Planning += time.Since(began) }(time.Now())
	slices.SortFunc(c.needy, func(a, b request) int {
		if a.need != b.need {
			return int(b.need) - int(a.need)
		}
		if a.priority != b.priority {
			return int(b.priority - a.priority)
		}
		if a.age != b.age {
			return cmp.Compare(a.age, b.age)
		}
		return int(a.slot - b.slot)
	})
	synced, err := c.catchUp()
	if synced {
		c.spend(budget * 3 / 4)
	}
	plans := math.MaxInt
	if c.config.PlansPerStep > 0 {
		plans = c.stats.Plans + min(c.config.PlansPerStep, math.MaxInt32-c.stats.Plans)
	}
	share := c.debt + budget/4
	// Repairs are cheap and can't wait for a long search, so a share is set aside for them.
	for _, q := range c.needy {
		if q.need == needRepair && c.debt < min(share, budget) {
			c.planWithoutSearch(&c.agents[q.slot])
		}
	}
	for _, q := range c.needy {
		a := &c.agents[q.slot]
		for a.route.need != needNothing && c.debt < budget && c.stats.Plans < plans {
			if s := &c.searches[q.need]; s.run != nil {
				if refusal := c.resumeSearch(s, budget-c.debt); err == nil {
					err = refusal
				}
			} else if a.wantsBypass() && c.tick < c.bypassedAt+bypassTicks {
				break
			} else if !c.planWithoutSearch(a) {
				if a.class.planner.due || c.arrears >= budget {
					break
				}
				c.beginSearch(s, a)
			}
		}
	}
	return err
}
