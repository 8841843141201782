// Package examples holds the example models and their data, for the workbench's gallery.
package examples

import "embed"

// Files has the examples under the paths that they have in this folder.
//
//go:embed *.thus *.csv english games planning search
var Files embed.FS
