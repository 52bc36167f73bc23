name: pendulums
sources: [src]
output: build
