package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A measurement is what one process did and what it cost.
type measurement struct {
	cpu    time.Duration // user and system
	peak   int64         // resident bytes; 0 where the system does not say
	exit   int
	stdout string
	stderr string
}

// Measure runs a program b.Runs times and returns the fastest run. A status
// other than 0 is not an error, since solvers answer through it.
func (b *bench) Measure(ctx context.Context, program string, args ...string) (measurement, error) {
	return b.measureWithin(ctx, 0, program, args...)
}

// measureWithin is Measure that interrupts the program, as Ctrl-C does, after some CPU time. 0 is no limit.
func (b *bench) measureWithin(ctx context.Context, limit time.Duration, program string, args ...string) (measurement, error) {
	var best measurement
	for run := range max(b.Runs, 1) {
		m, err := measureOnce(ctx, limit, program, args)
		if err != nil {
			return measurement{}, err
		}
		if run == 0 || m.cpu < best.cpu {
			best = m
		}
	}
	return best, nil
}

func measureOnce(ctx context.Context, limit time.Duration, program string, args []string) (measurement, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		return measurement{}, err
	}
	if limit > 0 {
		running, ended := context.WithCancel(ctx)
		defer ended()
		go interruptAfter(running, cmd.Process, limit)
	}
	err := cmd.Wait()
	if ctx.Err() != nil {
		return measurement{}, ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return measurement{}, err
	}
	state := cmd.ProcessState
	return measurement{
		cpu:    state.UserTime() + state.SystemTime(),
		peak:   peakMemory(state),
		exit:   state.ExitCode(),
		stdout: stdout.String(),
		stderr: stderr.String(),
	}, nil
}

// interruptAfter watches a process's CPU time where Linux tells it, and elsewhere the clock.
func interruptAfter(ctx context.Context, process *os.Process, limit time.Duration) {
	const tick = 10 * time.Millisecond // also the unit of /proc
	for start := time.Now(); ctx.Err() == nil; time.Sleep(tick) {
		used := time.Since(start)
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", process.Pid))
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 12 {
			user, _ := strconv.Atoi(fields[11])
			system, _ := strconv.Atoi(fields[12])
			used = time.Duration(user+system) * tick
		}
		if used > limit {
			if process.Signal(os.Interrupt) != nil {
				_ = process.Kill() // it has ended, or the system has no such signal
			}
			return
		}
	}
}

// Thus returns the path of the thus binary, which it builds on first use from
// the module around the working directory.
func (b *bench) Thus(ctx context.Context) (string, error) {
	if b.Binary != "" {
		return b.Binary, nil
	}
	path := filepath.Join(b.scratch, "thus")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	build := exec.CommandContext(ctx, "go", "build", "-o", path, "github.com/thus-lang/thus")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building thus: %w\n%s", err, output)
	}
	b.Binary = path
	return path, nil
}

// Yardstick is MiniSat's CPU time on the data's weighted/yardstick.cnf: a unit
// in which times from different machines can be compared.
func (b *bench) Yardstick(ctx context.Context) (time.Duration, error) {
	m, err := b.minisat(ctx, b.Path("weighted", "yardstick.cnf"))
	return m.cpu, err
}

// The exit statuses by which SAT solvers answer.
const (
	exitSat   = 10
	exitUnsat = 20
)

func (b *bench) minisat(ctx context.Context, path string) (measurement, error) {
	m, err := b.Measure(ctx, "minisat", "-verb=0", path)
	if err == nil && !slices.Contains([]int{exitSat, exitUnsat}, m.exit) {
		err = fmt.Errorf("minisat gave no answer for %s: %s", path, strings.TrimSpace(m.stdout+m.stderr))
	}
	return m, err
}
