sources: [wide.f]
fflags: -fdefault-real-8 -fdefault-double-8 -fdefault-integer-8 -ffixed-line-length-132
