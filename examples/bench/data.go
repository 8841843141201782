package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Path names a file in the data folder.
func (b *bench) Path(parts ...string) string {
	return filepath.Join(b.Data, filepath.Join(parts...))
}

// writeScratch saves a temporary file and returns its path.
func (b *bench) writeScratch(name string, content []byte) (string, error) {
	path := filepath.Join(b.scratch, name)
	return path, os.WriteFile(path, content, 0o600)
}

// readRecords reads a file with one JSON value on each line.
func readRecords[T any](path string) ([]T, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	records, err := decodeRecords[T](string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return records, nil
}

// decodeRecords reads a run of JSON values, such as the output of thus --json.
func decodeRecords[T any](text string) (records []T, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		var record T
		if err := decoder.Decode(&record); errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
}
