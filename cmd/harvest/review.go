package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/config"
	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/review"
	"example.com/harvest/storage"
)

const (
	reviewAddress = "127.0.0.1:8787"
	tokenVariable = "HARVEST_REVIEW_TOKEN"
	leastToken    = 16
)

func reviewCommand() *cobra.Command {
	var o storeOptions
	var address string
	command := &cobra.Command{
		Use:   "review",
		Short: "Serve a page on which to search, check and correct the table",
		Long: `The page is for this machine alone, unless --listen says otherwise. Then it needs a token, which is made afresh
and printed, or taken from ` + tokenVariable + `. Harvests may run while it is open.`,
		Example: "  harvest review\n  harvest review --listen 0.0.0.0:8787",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return runReview(command, &o, address) },
	}
	o.register(command)
	command.Flags().StringVar(&address, "listen", "", "`ADDR` to serve on, or a port alone (default "+reviewAddress+", or a free port)")
	return command
}

func runReview(command *cobra.Command, o *storeOptions, address string) error {
	store, c, err := o.open()
	if err != nil {
		return err
	}
	if catalog, err := o.catalog(); err != nil {
		return err
	} else if len(catalog.Relations) == 0 {
		return errNoTable
	}
	token := os.Getenv(tokenVariable)
	if token != "" && len(token) < leastToken {
		return usagef("%s is too easy to guess; make it %d characters or more", tokenVariable, leastToken)
	}
	listener, err := listenForReview(address)
	if err != nil {
		return err
	}
	at := listener.Addr().(*net.TCPAddr)
	token = tokenFor(at, token)
	log := command.ErrOrStderr()
	changed, stop := keepFiles(log, c, store)
	defer stop()
	fmt.Fprintln(command.OutOrStdout(), pageURL(at, token))
	fmt.Fprintln(log, "Open that address in a browser. Each verdict is saved as you give it; Ctrl-C stops the page.")
	return servePage(command.Context(), listener, review.Handler(store, review.Options{Token: token, Changed: changed}))
}

// listenForReview takes an address with no host to be on loopback.
func listenForReview(address string) (net.Listener, error) {
	if address == "" {
		if listener, err := net.Listen("tcp", reviewAddress); !errors.Is(err, syscall.EADDRINUSE) {
			return listener, err
		}
		address = "0"
	}
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = net.LookupPort("tcp", port)
	}
	if err != nil {
		return nil, usagef("--listen takes a port, or a host and a port such as %s", reviewAddress)
	}
	return net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
}

// tokenFor is the token that was given or else, beyond loopback, a new one.
func tokenFor(at *net.TCPAddr, given string) string {
	if at.IP.IsLoopback() {
		return given
	}
	return cmp.Or(given, rand.Text())
}

func pageURL(at *net.TCPAddr, token string) string {
	page := url.URL{Scheme: "http", Host: at.String(), Path: "/"}
	if name, err := os.Hostname(); err == nil && at.IP.IsUnspecified() {
		page.Host = net.JoinHostPort(name, fmt.Sprint(at.Port))
	}
	if token != "" {
		page.RawQuery = url.Values{"token": {token}}.Encode()
	}
	return page.String()
}

// servePage ends with ctx, which is how it is meant to end.
func servePage(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = server.Shutdown(grace) // a browser's idle connections may outlast it
	return server.Close()
}

// keepFiles rewrites the CSV files after each change, without holding up the page. stop waits for the last.
func keepFiles(log io.Writer, c *config.Config, store *storage.Store) (changed, stop func()) {
	wanted, stopped := make(chan struct{}, 1), make(chan struct{})
	var writer sync.WaitGroup
	writer.Go(func() {
		for {
			select {
			case <-wanted:
			case <-stopped:
				if len(wanted) == 0 {
					return
				}
				<-wanted
			}
			if _, err := cycle.RewriteFiles(c, store); err != nil {
				fmt.Fprintln(log, "harvest:", display.Safe(err.Error()))
			}
		}
	})
	changed = func() {
		select {
		case wanted <- struct{}{}:
		default:
		}
	}
	return changed, func() { close(stopped); writer.Wait() }
}
