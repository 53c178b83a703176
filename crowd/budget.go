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
	c.dropNeedlessSearches()
	if len(c.needy) > 0 || c.mostLagging() != nil {
		began := time.Now()
		err = c.serveRequests(budget)
		c.stats.Planning += time.Since(began)
	}
	for _, p := range c.planners {
		if p.lag > 0 {
			p.lag = min(p.lag+1, math.MaxInt16)
		}
	}
	c.debt, c.arrears = max(0, min(c.debt-budget, mostDebt*budget)), max(0, min(c.arrears-budget, mostDebt*budget))
	return err
}

func (q request) compare(r request) int {
	switch {
	case q.need != r.need:
		return int(r.need) - int(q.need)
	case q.priority != r.priority:
		return int(r.priority - q.priority)
	case q.age != r.age:
		return cmp.Compare(q.age, r.age)
	}
	return int(q.slot - r.slot)
}

// sortRequests puts the requests in turn. In a jam hundreds want a review, and of those it keeps only the first few.
func (c *Crowd) sortRequests() {
	var room [mostReviews]request
	urgent, reviews := c.needy[:0], room[:0]
	for _, q := range c.needy {
		if q.need > needReview {
			urgent = append(urgent, q)
		} else if len(reviews) < mostReviews || q.compare(reviews[mostReviews-1]) < 0 {
			place, _ := slices.BinarySearchFunc(reviews, q, request.compare)
			reviews = slices.Insert(reviews[:min(len(reviews), mostReviews-1)], place, q)
		}
	}
	slices.SortFunc(urgent, request.compare)
	c.needy = append(urgent, reviews...)
}

// mayForceSync reports whether a request may have a planner that lags synced for it. Only
// an order may in the Step after an edit, since that frame has had the edit to pay for.
func (q request) mayForceSync(p *planner) bool {
	return q.need == needOrder || q.need > needReview && p.lag > 1
}

func (c *Crowd) serveRequests(budget int64) (err error) {
	c.sortRequests()
	share := c.debt + budget/4
	// Repairs are cheap and can't wait for a long search, so a share is set aside for them.
	for _, q := range c.needy {
		if q.need == needRepair && c.debt < min(share, budget) {
			c.planWithoutSearch(&c.agents[q.slot])
		}
	}
	// A sync comes only into a Step that has done little else.
	light := func() bool { return c.debt <= share+joinWork*joinTries }
	// Routes that still serve get only a share, or a busy crowd would spend its whole budget in every Step.
	tries, reviewed := 0, c.debt+1+budget/reviewShare
	for _, q := range c.needy {
		if p := c.mostLagging(); q.need < needOrder && p != nil && p.lag > mostLag && light() {
			break
		}
		a, limit := &c.agents[q.slot], budget
		if q.need == needReview {
			limit = min(budget, reviewed)
		}
		for a.route.need != needNothing && c.debt < limit {
			if s := &c.searches[q.need]; s.run != nil {
				err = cmp.Or(err, c.resumeSearch(s, limit-c.debt))
			} else if a.wantsBypass() {
				if tries == mostTries || c.arrears >= budget || !c.servesNow(a) {
					break
				}
				if c.tryBypass(s, a); s.run != nil {
					tries = mostTries
				} else {
					tries++
				}
			} else if !c.planWithoutSearch(a) {
				p, stale := a.class.planner, !c.servesNow(a)
				if c.arrears >= budget || stale && !q.mayForceSync(p) {
					break
				}
				if stale && !light() {
					return err // it is the first to be served in the next Step
				}
				if stale {
					if err = cmp.Or(err, c.catchUp(p, budget)); p.lag > 0 {
						return err
					}
				}
				c.beginSearch(s, a)
			}
		}
	}
	if p := c.mostLagging(); p != nil && p.lag > mostLag && light() && c.debt < budget {
		err = cmp.Or(err, c.catchUp(p, budget))
	}
	return err
}
