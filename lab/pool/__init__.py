"""Tests the pools on real hands that they were not fitted to."""
