sources: [shelf.h, shelf.c]
contracts: [api/__init__.pyi]
