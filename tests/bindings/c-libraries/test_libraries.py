import zlib

import lib


def test_sqlite_runs_a_query():
    status, db = lib.sqlite3_open(":memory:")
    assert status == lib.SQLITE_OK

    def double(context, count, values):
        lib.sqlite3_result_int(context, 2 * lib.sqlite3_value_int(values[0]))

    assert lib.sqlite3_create_function(db, "double", 1, lib.SQLITE_UTF8, None, double, None, None) == lib.SQLITE_OK
    status, statement = lib.sqlite3_prepare_v2(db, "select double(21), upper(?)", -1, None)
    assert lib.sqlite3_bind_text(statement, 1, "pond", -1, lib.SQLITE_TRANSIENT) == lib.SQLITE_OK
    assert lib.sqlite3_step(statement) == lib.SQLITE_ROW
    assert (lib.sqlite3_column_int(statement, 0), lib.sqlite3_column_text(statement, 1).string()) == (42, "POND")
    assert lib.sqlite3_db_handle(statement) is db
    assert (lib.sqlite3_finalize(statement), lib.sqlite3_close(db)) == (lib.SQLITE_OK, lib.SQLITE_OK)


def pump(step, stream, data, flush):
    stream.next_in, stream.avail_in = bytearray(data), len(data)
    while True:
        stream.next_out = chunk = bytearray(100)
        stream.avail_out = len(chunk)
        assert step(stream, flush) in (lib.Z_OK, lib.Z_STREAM_END, lib.Z_BUF_ERROR)
        yield bytes(chunk[: len(chunk) - stream.avail_out])
        if stream.avail_out:
            return


def test_zlib_streams():
    data = b"".join(b"%d," % (n * n) for n in range(2000))
    stream = lib.z_stream()
    assert lib.deflateInit_(stream, 6, lib.ZLIB_VERSION, lib.z_stream.sizeof) == lib.Z_OK
    packed = b"".join(
        [*pump(lib.deflate, stream, data[:999], lib.Z_NO_FLUSH), *pump(lib.deflate, stream, data[999:], lib.Z_FINISH)]
    )
    assert lib.deflateEnd(stream) == lib.Z_OK and zlib.decompress(packed) == data

    stream = lib.z_stream()
    assert lib.inflateInit_(stream, lib.ZLIB_VERSION, stream.sizeof) == lib.Z_OK
    assert b"".join(pump(lib.inflate, stream, packed, lib.Z_NO_FLUSH)) == data
    assert lib.inflateEnd(stream) == lib.Z_OK
