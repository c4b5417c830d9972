"""Tests against Linux's real USB and serial drivers, in one QEMU guest."""
