package frontier

import (
	"cmp"
	"container/heap"
	"net/url"
	"slices"

	"example.com/harvest/crawler/weburl"
)

// revisitEvery is the share of requests that known pages get while new ones are waiting.
const revisitEvery = 5

// item is a queued URL.
type item struct {
	url string
	// from is the page that links to it.
	from   *step
	rank   float32
	serial uint32
	route
	// pressing says that a known page may come before new ones.
	pressing bool
	// fromLike says that a URL of the same shape led to it.
	fromLike bool
}

// weighed makes a known page more urgent by the URLs that it leads to, as such pages are where new ones appear.
func (it item) weighed(leadsTo int) item {
	it.rank, it.pressing = it.rank*float32(1+leadsTo), it.pressing || leadsTo > 0
	return it
}

func (it item) site() string {
	u, _ := url.Parse(it.url) // it has parsed before
	return weburl.Site(u)
}

func (it item) compare(other item) int {
	if it.pressing != other.pressing {
		if it.pressing {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(other.rank, it.rank), cmp.Compare(it.serial, other.serial))
}

// queue holds the URLs of one host.
type queue struct {
	fresh, due lane
	taken      int

	// spillOrder lists the pages whose links did not all fit, and spilledOn counts those links by site.
	spillOrder  []*step
	spilledFrom map[*step]bool
	spilledOn   map[string]int
}

func (q *queue) spill(it item) {
	if q.spilledOn[it.site()]++; !q.spilledFrom[it.from] {
		q.spilledFrom[it.from], q.spillOrder = true, append(q.spillOrder, it.from)
	}
}

func (q *queue) isEmpty() bool { return len(q.fresh)+len(q.due) == 0 }

func (q *queue) pop() item {
	q.taken++
	from := &q.fresh
	if len(q.fresh) == 0 || len(q.due) > 0 && q.due[0].pressing && q.taken%revisitEvery == 2 {
		from = &q.due
	}
	it, _ := heap.Pop(from).(item)
	return it
}

// lane is a heap with the best item first.
type lane []item

func (l lane) Len() int           { return len(l) }
func (l lane) Less(i, j int) bool { return l[i].compare(l[j]) < 0 }
func (l lane) Swap(i, j int)      { l[i], l[j] = l[j], l[i] }

func (l *lane) Push(x any) {
	it, _ := x.(item)
	*l = append(*l, it)
}

func (l *lane) Pop() any {
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}

// push adds an item. At twice the number to keep, it cuts off the worse half and returns it.
func (l *lane) push(it item, keep int) (dropped []item) {
	if heap.Push(l, it); len(*l) < 2*keep {
		return nil
	}
	slices.SortFunc(*l, item.compare) // which leaves a heap
	*l, dropped = (*l)[:keep], (*l)[keep:]
	return dropped
}
