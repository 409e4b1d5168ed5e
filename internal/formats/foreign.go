package formats

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	viaMNE      = `in Python, mne.io.read_raw(FILE, preload=True).export("out.edf")`
	viaNetworkx = `load it with networkx or igraph, and write GraphML`
	viaSave     = `open it in Excel or LibreOffice and save it as .xlsx or .csv`
	viaUnpack   = `unpack it; only gzip is read directly`
)

// foreignFormat is a format that is not read, and the way to one that is.
type foreignFormat struct {
	name, convert string
	// magics and extensions are lists divided by |. Either identifies the format.
	magics, extensions string
}

var foreignFormats = []foreignFormat{
	{"a MATLAB 7.3 file", `in MATLAB, load it and save("out.mat", "-v7")`, "MATLAB 7.3", ""},
	{"an Octave text file", `in Octave, load it and save("-v7", "out.mat")`, "# Created by Octave|Octave-1-", ""},
	{"an HDF5 file (as are NWB and netCDF-4)", `in Python, numpy.save("out.npy", h5py.File(FILE)[NAME][:])`, "\x89HDF\r\n", ""},
	{"a netCDF file", `in Python, numpy.save("out.npy", xarray.open_dataset(FILE)[NAME])`, "CDF\x01|CDF\x02", ""},
	{"an old Excel workbook (.xls), or one with a password", viaSave, "\xd0\xcf\x11\xe0", ""},
	{"a spreadsheet other than .xlsx", viaSave, "", ".ods|.xlsb|.numbers"},
	{"a Python pickle, which could run code", "load it in Python if you trust it, and use numpy.save or networkx.write_graphml", "\x80\x02|\x80\x03|\x80\x04|\x80\x05", ".pkl|.pickle|.gpickle"},
	{"a PyTorch file, which could run code", `load it in Python if you trust it, and use numpy.save("out.npy", tensor.numpy())`, "", ".pt|.pth"},
	{"an R data file", `in R, load it and write.csv(x, "out.csv")`, "RDX2\n|RDX3\n|X\n\x00\x00", ".rds|.rdata|.rda"},
	{"a Parquet or Feather table", `in Python, read it with pandas and use to_csv("out.csv")`, "PAR1\x15|ARROW1\x00", ""},
	{"a FIF recording", viaMNE, "\x00\x00\x00\x64\x00\x00\x00\x1f", ".fif"},
	{"a BrainVision recording", viaMNE, "Brain Vision|BrainVision", ".vhdr|.vmrk"},
	{"a GDF, Neuroscan or EEGLAB binary recording", viaMNE, "GDF 1.|GDF 2.", ".cnt|.fdt"},
	{"an Axon recording", `in Python, numpy.save("out.npy", pyabf.ABF(FILE).data.T)`, "", ".abf"},
	{"a NIfTI image", `in Python, extract region signals with nilearn's NiftiLabelsMasker and use numpy.save`, "", ".nii"},
	{"a Graphviz graph", viaNetworkx, "digraph |strict digraph |strict graph |graph {|graph G {", ".dot|.gv"},
	{"a graph in a format of one program", viaNetworkx, "nodedef>|LEDA.GRAPH|>>graph6<<|>>sparse6<<", ".g6|.s6|.gephi|.gt|.lgl|.dl|.adjlist|.sif"},
	{"JSON", "load it in Python, and use numpy.save or networkx.write_graphml", "{\"|{\n|{\r|[[|[{|[\n|[\r", ""},
	{"a list as Python prints it", "save it with numpy.savetxt, or a graph with networkx.write_graphml", "(0, |(1, |('|['|[0, |[1, |[0.|[-", ""},
	{"a web page", "download the raw file and not the page that shows it", "<!DOCTYPE html|<!doctype html|<html", ""},
	{"a Git LFS pointer", "fetch the file itself with git lfs pull", "version https://git-lfs", ""},
	{"a compressed archive", viaUnpack, "BZh9|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!", ".tar|.tgz"},
	{"an image or a PDF", "give the numbers behind it, or a folder of images to --data", "\x89PNG|\xff\xd8\xff|%PDF-", ""},
}

// foreign names a format that is known but not read, and says how to convert it.
func foreign(start []byte, extension string) error {
	begins := func(magic string) bool { return magic != "" && bytes.HasPrefix(start, []byte(magic)) }
	for _, f := range foreignFormats {
		if slices.ContainsFunc(strings.Split(f.magics, "|"), begins) || extension != "" && slices.Contains(strings.Split(f.extensions, "|"), extension) {
			return fmt.Errorf("this is %s, which is not read. To convert it: %s", f.name, f.convert)
		}
	}
	return nil
}

func unknownBinary(extension string) error {
	switch extension {
	case ".mat":
		return errors.New(`this is a MATLAB 4 file, or a damaged one. To convert it: in MATLAB, load it and save("out.mat", "-v7")`)
	case ".edf", ".bdf", ".npy", ".npz", ".xlsx":
		return fmt.Errorf("it does not begin as a %s file does; it is damaged, or in another format", extension)
	}
	return errors.New("this is neither UTF-8 text nor a binary format that is read (.npy, .npz, .mat, .xlsx, EDF, BDF); save it as one of those")
}
