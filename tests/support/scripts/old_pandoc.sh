#!/bin/sh
# Stands in for the pandoc of Ubuntu 22.04.
echo pandoc 2.9.2.1
