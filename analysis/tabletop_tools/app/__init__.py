"""The command, its runs, sweeps and reports, and the steps behind `make`."""
