# The kernels that bionic's is timed against. They stand apart from the other
# peers because xeus-python and NetworKit are built for different Pythons.
name: bionic-kernels
channels: [conda-forge]
dependencies:
  - xeus-python
  - ipykernel
