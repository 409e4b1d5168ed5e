"""Times bionic beside its peers, and against its own goals. docs/performance.md gives the method."""
