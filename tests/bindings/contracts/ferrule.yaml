sources: [kitchen.f90, old.f]
contracts: [contract]
