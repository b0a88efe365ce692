// Package review serves the page on which a person reads, questions and corrects the tables.
//
// The page in page/ is plain JavaScript that asks api.go for what it shows. guard.go decides who may ask,
// desk.go keeps the tables in memory, view.go searches and sorts them, and plots.go and patterns.go count them.
package review

import (
	"embed"
	"io/fs"
	"net/http"

	"example.com/harvest/storage"
)

//go:embed page/*.html page/*.css page/*.js page/*.svg
var files embed.FS

// Options adjust the page's server.
type Options struct {
	// Token, if there is one, must be shown by every request. With none, only loopback names are served.
	Token string
	// Changed is called after each verdict, and each undoing of one. It may be nil.
	Changed func()
}

// Handler serves the page for a store. It holds nothing open, so harvests and other commands go on beside it.
func Handler(store *storage.Store, options Options) http.Handler {
	page, _ := fs.Sub(files, "page") // the name is valid
	a := &api{desk: &desk{store: store}, changed: options.Changed}
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(page))
	routes.Handle("GET /api/overview", a.reply(a.overview))
	routes.Handle("GET /api/rows", a.reply(a.rows))
	routes.Handle("GET /api/explain", a.reply(a.explain))
	routes.Handle("GET /api/queue", a.reply(a.queue))
	routes.Handle("GET /api/patterns", a.reply(a.patterns))
	routes.Handle("GET /api/plots", a.reply(a.plots))
	routes.Handle("GET /api/verdicts", a.reply(a.verdicts))
	routes.Handle("POST /api/verdicts", a.reply(a.give))
	routes.Handle("DELETE /api/verdicts/{number}", a.reply(a.undo))
	routes.Handle("GET /api/verdicts.yaml", a.reply(a.verdictFile))
	routes.Handle("GET /api/download", a.reply(a.download))
	return guard(routes, options.Token)
}
