package review

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// headers keep the page from running or loading anything but its own files, and from telling a linked site of itself.
var headers = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"X-Dns-Prefetch-Control":       "off",
	"Referrer-Policy":              "same-origin",
	"Cache-Control":                "no-store",
}

// isLoopback reports whether a host name or address can mean only this machine.
func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

func guard(next http.Handler, token string) http.Handler {
	// Cookies know no ports, so two servers on one host need two names.
	cookie := fmt.Sprintf("harvest-%.4x", sha256.Sum256([]byte("cookie "+token)))
	isToken := func(shown string) bool { return subtle.ConstantTimeCompare([]byte(shown), []byte(token)) == 1 }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		shown, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if kept, err := r.Cookie(cookie); err == nil {
			shown, _ = url.QueryUnescape(kept.Value)
		}
		switch {
		case token == "" && !isLoopback((&url.URL{Host: r.Host}).Hostname()): // another site's name may have been pointed here
			http.Error(w, "This page is served under localhost only. For another name, start it with --listen or a token.", http.StatusForbidden)
		case strings.HasPrefix(r.URL.Path, "/api/") && isForeign(r):
			http.Error(w, "Another site may not use this page.", http.StatusForbidden)
		case token != "" && r.URL.Path == "/" && isToken(r.URL.Query().Get("token")):
			http.SetCookie(w, &http.Cookie{Name: cookie, Value: url.QueryEscape(token), HttpOnly: true, SameSite: http.SameSiteLaxMode})
			w.Header().Set("Location", "./") // takes the token out of the address bar
			w.WriteHeader(http.StatusSeeOther)
		case token != "" && !isToken(shown):
			http.Error(w, "This page needs its token. Open the whole address that 'harvest review' printed.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isForeign reports whether a browser sent the request for another origin. Reading is held to the rule for writing.
func isForeign(r *http.Request) bool {
	writing := *r
	writing.Method = http.MethodPost
	return new(http.CrossOriginProtection).Check(&writing) != nil
}
