package console

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile gives the file at path its new content at once, or leaves it as it
// was. A link is followed, and an existing file keeps its permissions.
func WriteFile(path string, content []byte) error {
	err := writeFile(path, content)
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil { // the path in err may be the temporary one
		err = cause
	}
	return Errorf("cannot write %s: %v", path, err)
}

// writeFile fills a draft beside the file, and then renames it.
func writeFile(path string, content []byte) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular(): // a device or a pipe, which must not be replaced
		return os.WriteFile(path, content, 0o666)
	case old.Mode().Perm()&0o200 == 0:
		return fs.ErrPermission
	}
	path = behindLinks(path)
	folder, _ := filepath.Split(path)
	draft, err := os.OpenFile(folder+".thus-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if old != nil {
		err = draft.Chmod(old.Mode().Perm())
	}
	_, writeErr := draft.Write(content)
	if err := cmp.Or(err, writeErr, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// behindLinks follows links that form no cycle to their end, where there may be no file yet.
func behindLinks(path string) string {
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
		target = folder + target
	}
	return behindLinks(target)
}
