// Package demo holds a small news site about made-up companies, and seeds for it.
// It illustrates the product, and is never a source of quality figures.
package demo

import (
	"embed"
	"io/fs"
)

// Seeds is the seed file.
//
//go:embed seeds.yaml
var Seeds []byte

//go:embed site
var files embed.FS

// Site is the site's files.
var Site, _ = fs.Sub(files, "site") // fails only on a malformed name
