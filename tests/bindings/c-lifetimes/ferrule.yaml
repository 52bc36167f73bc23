sources: [pool.h, pool.c]
cc: gcc
