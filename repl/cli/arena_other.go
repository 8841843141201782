//go:build !linux

package cli

func spareAddressSpace() {}
