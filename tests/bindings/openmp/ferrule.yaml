sources: [team.f90]
openmp: true
