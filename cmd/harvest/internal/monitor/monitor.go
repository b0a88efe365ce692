// Package monitor serves a daemon's Prometheus metrics and its health check.
package monitor

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/harvest/storage"
)

// Outcome is how a harvest ended.
type Outcome string

// The outcomes of a harvest.
const (
	Done       Outcome = "done"
	Incomplete Outcome = "incomplete"
	// Failed is also the outcome of a harvest that crashed, or could read none of its sources.
	Failed Outcome = "failed"
)

// Monitor is safe for concurrent use.
type Monitor struct {
	registry *prometheus.Registry
	failing  atomic.Bool

	harvests, pages                            *prometheus.CounterVec
	rows                                       *prometheus.GaugeVec
	running, next, succeeded, duration, stored prometheus.Gauge
}

// New returns the monitor of a daemon that has done nothing yet.
func New() *Monitor {
	registry := prometheus.NewRegistry()
	add := promauto.With(registry)
	gauge := func(name, help string) prometheus.Gauge {
		return add.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	m := &Monitor{
		registry:  registry,
		harvests:  add.NewCounterVec(prometheus.CounterOpts{Name: "harvest_runs_total", Help: "Harvests, by outcome."}, []string{"outcome"}),
		pages:     add.NewCounterVec(prometheus.CounterOpts{Name: "harvest_pages_read_total", Help: "Pages read, by state."}, []string{"state"}),
		rows:      add.NewGaugeVec(prometheus.GaugeOpts{Name: "harvest_rows", Help: "Rows in each table."}, []string{"relation"}),
		running:   gauge("harvest_running", "1 during a harvest."),
		next:      gauge("harvest_next_run_timestamp_seconds", "When the next harvest is due."),
		succeeded: gauge("harvest_last_success_timestamp_seconds", "When the last harvest that did not fail began."),
		duration:  gauge("harvest_last_duration_seconds", "How long that harvest took."),
		stored:    gauge("harvest_pages_stored", "Pages in the store."),
	}
	for _, outcome := range []Outcome{Done, Incomplete, Failed} {
		m.harvests.WithLabelValues(string(outcome)) // so that the first failure shows as an increase
	}
	return m
}

// Waiting notes when the next harvest is due.
func (m *Monitor) Waiting(due time.Time) { m.next.Set(float64(due.Unix())) }

// Running notes that a harvest is under way, until stopped is called.
func (m *Monitor) Running() (stopped func()) {
	m.running.Inc()
	return m.running.Dec
}

// Ended counts a harvest.
func (m *Monitor) Ended(outcome Outcome, catalog storage.Catalog) {
	m.harvests.WithLabelValues(string(outcome)).Inc()
	m.failing.Store(outcome == Failed)
	for state, count := range map[string]int{"new": catalog.Last.New, "changed": catalog.Last.Changed, "unchanged": catalog.Last.Unchanged} {
		m.pages.WithLabelValues(state).Add(float64(count))
	}
	m.Describe(catalog)
}

// Describe sets the gauges from a catalog, if it is that of a harvest.
func (m *Monitor) Describe(catalog storage.Catalog) {
	last := catalog.Last
	if last.Started.IsZero() {
		return
	}
	if !last.ReachedNothing() {
		m.succeeded.Set(float64(last.Started.Unix()))
		m.duration.Set(last.Seconds)
	}
	m.stored.Set(float64(last.Stored))
	for _, relation := range catalog.Relations {
		m.rows.WithLabelValues(relation.Relation).Set(float64(relation.Rows))
	}
}

// Serve answers /metrics and /healthz until stop is called. An address with no host is on loopback.
func (m *Monitor) Serve(address string) (at net.Addr, stop func(), err error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return nil, nil, err
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if m.failing.Load() {
			http.Error(w, "the last harvest failed", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	go func() { _ = server.Serve(listener) }() // it only ends when it is closed
	return listener.Addr(), func() { _ = server.Close() }, nil
}
