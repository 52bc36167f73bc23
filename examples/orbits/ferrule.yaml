name: orbits
sources: [src]
output: build
version: 1.0.0
