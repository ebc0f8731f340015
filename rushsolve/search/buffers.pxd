# No C types: this file only marks the module for compiling.
