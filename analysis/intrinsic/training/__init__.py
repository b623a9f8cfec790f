"""How the shipped weights are made: `python -m analysis.intrinsic.training DIR`."""
