//go:build !nogui

package app

// Package dialog cannot give its dialogs an owner or a default extension, so on Windows they are called directly.

import (
	"fmt"
	"strings"
	"syscall"
	"unicode/utf16"
	"unsafe"

	"github.com/TheTitanrain/w32"
	"golang.org/x/sys/windows"

	"github.com/scenescope/scenescope/ui"
)

// wide is a text as Windows takes it. It may hold zeros, as a filter does.
func wide(text string) *uint16 { return &utf16.Encode([]rune(text + "\x00"))[0] }

// showFileDialog stays in front of its owner, and gives "" if the user cancels.
func showFileDialog(request ui.FileRequest, owner uintptr) (string, error) {
	if request.Kind == ui.OpenFolder {
		return showFolderDialog(request, w32.HWND(owner)), nil
	}
	const longestPath = 1 << 15
	path := make([]uint16, longestPath)
	copy(path[:longestPath-1], utf16.Encode([]rune(request.Name)))
	options := w32.OPENFILENAME{
		Owner: w32.HWND(owner), File: &path[0], MaxFile: longestPath, Title: wide(request.Title),
		InitialDir: wide(request.Dir), Flags: w32.OFN_NOCHANGEDIR | w32.OFN_PATHMUSTEXIST,
	}
	options.StructSize = uint32(unsafe.Sizeof(options))
	if len(request.Extensions) > 0 {
		options.Filter = wide(request.Filter + "\x00*." + strings.Join(request.Extensions, ";*.") + "\x00")
		options.DefExt = wide(request.Extensions[0])
	}
	show, flag := w32.GetOpenFileName, uint32(w32.OFN_FILEMUSTEXIST)
	if request.Kind == ui.SaveFile {
		show, flag = w32.GetSaveFileName, w32.OFN_OVERWRITEPROMPT
	}
	options.Flags |= flag
	if show(&options) {
		return syscall.UTF16ToString(path), nil
	}
	if code := w32.CommDlgExtendedError(); code != 0 {
		return "", fmt.Errorf("the file dialog cannot be opened (error %#x)", code)
	}
	return "", nil
}

func showFolderDialog(request ui.FileRequest, owner w32.HWND) string {
	const apartmentThreaded = 2
	if windows.CoInitializeEx(0, apartmentThreaded) == nil { // it fails if that has been done already
		defer windows.CoUninitialize()
	}
	chosen := w32.SHBrowseForFolder(&w32.BROWSEINFO{
		Owner: owner, Title: wide(request.Title), Flags: w32.BIF_RETURNONLYFSDIRS | w32.BIF_NEWDIALOGSTYLE,
	})
	if chosen == 0 {
		return ""
	}
	return w32.SHGetPathFromIDList(chosen)
}
