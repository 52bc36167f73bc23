sources: [/usr/include/sqlite3.h, /usr/include/zlib.h]
pkg_config: [sqlite3, zlib]
