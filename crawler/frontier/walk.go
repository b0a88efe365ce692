package frontier

import (
	"net/url"

	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/weburl"
)

// step is a visited URL whose links are to be followed.
type step struct {
	url *url.URL
	route
	// due is its place in the queue, which waits for the count of URLs that it leads to. It is nil if it is not due.
	due *item
	// refilling says that its links are read again for those that have spilled.
	refilling bool
}

// walk follows links breadth first through the stored graph, and queues what is new or due.
// added are the links that the first page has just gained. It returns how many of its links were not seen before.
func (f *Frontier) walk(first step, links []page.Link, added map[string]bool) (int, error) {
	steps, found, err := f.follow(nil, first, links, added)
	for ; err == nil && len(steps) > 0; steps = steps[1:] {
		at, leadsTo := steps[0], 0
		if links, err = f.memory.Links(at.url.String()); err == nil {
			steps, leadsTo, err = f.follow(steps, at, links, nil)
		}
		if at.due != nil {
			f.enqueue(at.url, at.due.weighed(leadsTo), false)
		}
	}
	return found, err
}

// relax lowers the depth of a URL that was seen before, which may bring further links within reach.
func (f *Frontier) relax(u *url.URL, depth int32) error {
	key := f.hash(u.String())
	if depth >= f.depths[key] {
		return nil
	}
	f.depths[key] = depth
	links, err := f.memory.Links(u.String())
	if err == nil {
		_, err = f.walk(step{url: u}, links, nil)
	}
	return err
}

// follow takes the links of one page, and adds those that were visited before to the steps.
func (f *Frontier) follow(steps []step, from step, links []page.Link, added map[string]bool) (_ []step, found int, err error) {
	fromDepth, fromShape := f.depths[f.hash(from.url.String())], shapeOf(from.url)
	for _, link := range links {
		depth, r := f.inherit(from, fromDepth, link.Kind)
		key := f.hash(link.URL)
		known, seen := f.depths[key]
		// A sitemap may tell of a change in a page that another link has found resting.
		again := seen && (from.refilling && f.spilled[key] || !link.Modified.IsZero() && f.resting[key])
		if int(depth) > f.policy.Depth || seen && known <= depth && !again {
			continue
		}
		u, err := url.Parse(link.URL)
		if err != nil || !r.named && !r.roaming && !f.sites.hasHost(u) {
			continue
		}
		if seen && !again {
			f.depths[key], steps = depth, append(steps, step{url: u, route: r})
			continue
		}
		if q := f.queues[weburl.Host(u)]; q != nil && f.spilled[key] {
			delete(f.spilled, key)
			q.spilledOn[weburl.Site(u)]--
		} else if f.spilled[key] { // it is counted as left for later
			continue
		}
		if r.growth = growth(from.url, u, from.growth); !f.admit(u, link, r) {
			continue
		}
		if !seen || depth < known {
			f.depths[key], found = depth, found+1
		}
		visit, err := f.memory.Visit(link.URL)
		switch {
		case err != nil:
			return nil, 0, err
		case visit.Checked.IsZero():
			rank := f.promise.of(u, link, depth, added[link.URL], f.now())
			f.enqueue(u, item{url: link.URL, from: &from, rank: rank, route: r, fromLike: fromShape != "" && shapeOf(u) == fromShape}, true)
		default:
			if !seen {
				f.traps.note(u, visit.Gist)
			}
			steps = append(steps, step{url: u, route: r, due: f.revisit(u, link, visit, item{url: link.URL, from: &from, route: r})})
		}
	}
	return steps, found, nil
}

// revisit ranks the item of a known URL. It returns nil if that may rest.
func (f *Frontier) revisit(u *url.URL, link page.Link, visit page.Visit, it item) *item {
	key := f.hash(link.URL)
	if f.resting[key] {
		delete(f.resting, key)
		f.observer.Rest(weburl.Site(u), -1)
	}
	if !f.policy.Recheck && !isDue(visit, link, f.now()) {
		f.resting[key] = true
		f.observer.Rest(weburl.Site(u), 1)
		return nil
	}
	it.rank, it.pressing = urgency(visit, link, f.depths[key], f.now())
	return &it
}

// inherit gives the depth and route at the end of a link. The parts of a sitemap lie at one depth,
// and what a named one lists is within any depth.
func (f *Frontier) inherit(from step, depth int32, kind page.LinkKind) (int32, route) {
	switch kind {
	case page.Alias:
		if f.policy.Depth > 0 {
			return depth, route{roaming: from.roaming}
		}
	case page.Part:
		return depth, route{named: from.named}
	case page.Entry:
		if from.named {
			return min(depth+1, int32(f.policy.Depth)), route{roaming: true}
		}
	case page.Listing:
		if int(depth)+2 > f.policy.Depth { // its entries would be out of reach
			return depth + 2, route{}
		}
	case page.Anchor:
	}
	return depth + 1, route{}
}

// admit reports whether a link may be followed, and counts the reason if not.
func (f *Frontier) admit(u *url.URL, link page.Link, r route) bool {
	var reason skip.Reason
	switch listing := link.Kind == page.Listing || link.Kind == page.Part; {
	case listing && f.sites.excludes(u) || !listing && !f.sites.allows(u, r.roaming):
		reason = skip.Excluded
	case r.growth > maxGrowth || isAbsurd(u):
		reason = skip.Endless
	case !f.observer.Admit(u):
		reason = skip.Disallowed
	default:
		return true
	}
	if key := f.hash(link.URL); !f.refused[key] {
		f.refused[key] = true
		f.observer.Skip(weburl.Site(u), reason, 1)
	}
	return false
}

// enqueue adds an item. Only the best are kept in memory: the rest spill, and are read from the graph again in their turn.
func (f *Frontier) enqueue(u *url.URL, it item, fresh bool) {
	host := weburl.Host(u)
	if f.queues[host] == nil {
		f.queues[host] = &queue{spilledFrom: map[*step]bool{}, spilledOn: map[string]int{}}
	}
	q := f.queues[host]
	lane := &q.due
	if fresh {
		lane = &q.fresh
	}
	f.serial++
	it.serial = f.serial
	const leastKept = 100
	for _, spilled := range lane.push(it, max(f.room/len(f.queues), leastKept)) {
		f.spilled[f.hash(spilled.url)] = true
		q.spill(spilled)
	}
}

// refill queues what has spilled from an empty queue, as far as there is room.
func (f *Frontier) refill(q *queue) error {
	pages := q.spillOrder
	q.spillOrder, q.spilledFrom = nil, map[*step]bool{}
	for _, from := range pages {
		links, err := f.memory.Links(from.url.String())
		if err == nil {
			_, err = f.walk(step{url: from.url, route: from.route, refilling: true}, links, nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
