// Command bench times the harvest binary, verb by verb and source by source, beside its rulers. From this folder:
//
//	go run . [-only PATTERN] [-count N] DATA
//
// It writes Markdown. docs/speed.md explains the figures.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
)

var sections = []struct {
	name string
	run  func(*bench)
}{
	{"small", (*bench).small},
	{"news", (*bench).news},
	{"wikipedia", (*bench).wikipedia},
	{"sample", (*bench).sample},
	{"crawl", (*bench).crawl},
	{"sources", (*bench).sources},
	{"tenfold", (*bench).tenfold},
	{"train", (*bench).train},
}

// chores run in processes of their own. The rulers are timed that way, and the others would swell this process,
// whose peak memory counts as that of each child.
var chores = map[string]func(args []string){
	"prose": tagWithProse, "colly": fetchWithColly, "split": splitCorpus, "multiply": multiplyCorpus, "formats": writeFormats,
}

func main() {
	if len(os.Args) > 1 && chores[os.Args[1]] != nil {
		chores[os.Args[1]](os.Args[2:])
		return
	}
	only := flag.String("only", "", "run the sections whose names match `PATTERN`")
	count := flag.Int("count", 1, "time each command `N` times, and report the median")
	keep := flag.String("keep", "", "work in `DIR`, and leave the inputs and stores there")
	if flag.Parse(); flag.NArg() != 1 || *count < 1 {
		flag.Usage()
		os.Exit(2)
	}
	b := &bench{data: must(filepath.Abs(flag.Arg(0))), count: *count, self: must(os.Executable())}
	if *keep == "" {
		*keep = must(os.MkdirTemp("", "bench"))
		defer os.RemoveAll(*keep)
	}
	b.binary = must(filepath.Abs(filepath.Join(*keep, "harvest")))
	build := exec.Command("go", "build", "-C", "../..", "-o", b.binary, "./cmd/harvest")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(build.Run())
	check(os.Chdir(*keep))
	writeSeeds()

	fmt.Printf("%s, %d cores, median of %d\n", runtime.Version(), runtime.NumCPU(), b.count)
	for _, section := range sections {
		if must(regexp.MatchString(*only, section.name)) {
			fmt.Printf("\n## %s\n\n| Command | Wall | CPU | Peak memory | Against its ruler |\n|---|--:|--:|--:|---|\n", section.name)
			section.run(b)
		}
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
