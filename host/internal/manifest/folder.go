package manifest

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/motorpool/motorpool/host/internal/textfile"
)

var (
	errOutside = errors.New("the path leaves the resource's folder")
	errSpecial = errors.New("it is a pipe, a socket or a device, and no file")
)

// Folder is where a resource's files are.
type Folder struct {
	Files fs.FS
	Name  string // for messages, and for a resource whose manifest does not name it
}

// Dir returns a folder on disk, which no symbolic link leads out of. Those of one path are equal.
func Dir(dir string) Folder {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return Folder{confined(dir), filepath.Base(dir)}
}

type confined string

func (dir confined) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(dir))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // or a pipe would wait for its writer
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errors.Join(errSpecial, file.Close())
	}
	return file, nil
}

// ReadFile returns a file of at most limit bytes.
func (f Folder) ReadFile(name string, limit int) ([]byte, error) {
	name, err := cleanPath(name)
	if err != nil {
		return nil, err
	}
	file, err := f.Files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return textfile.Read(file, limit)
}

// cleanPath takes a path as it is written on any system.
func cleanPath(name string) (string, error) {
	if !utf8.ValidString(name) {
		return "", errors.New("the path is not UTF-8; save the manifest as UTF-8")
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) || strings.Contains(name, ":") {
		return "", errOutside
	}
	return name, nil
}

// list returns the files that a glob may match, in order of name: all but the manifest and the hidden ones.
func (f Folder) list() (files []string, err error) {
	err = fs.WalkDir(f.Files, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == "." {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && file != FileName {
			files = append(files, file)
		}
		return nil
	})
	return files, err
}

// fivemGlobs rewrites a glob for doublestar. Brackets are part of a name, and ** crosses folders even in "**.lua".
var fivemGlobs = strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, "**/", "**/", "**", "{*,*/**/*}")

// matching returns the files that a glob matches, in any letter case.
func matching(glob string, files []string) (matched []string) {
	glob = fivemGlobs.Replace(strings.ToLower(glob))
	for _, file := range files {
		if doublestar.MatchUnvalidated(glob, strings.ToLower(file)) {
			matched = append(matched, file)
		}
	}
	return matched
}
