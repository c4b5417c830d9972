#!/usr/bin/env bash
# The demo fails unless each of its three runs gets its verdict.
exec "$(dirname "$0")/../demo.sh"
