from ferrule.contract import array, callback, freed, in_, inout, kept, native, nullable, out, raises, returns, string, work

@native("shelf")
class Shelf:
    @native("shelf_open", made=out(free="shelf_close"))
    @raises("return", unless="SHELF_OK", message="shelf_error(self)")
    def __init__(self, title, room="SHELF_ROOM"): ...

    @native("shelf_put", weights=array("count"))
    @raises("return", unless=0, message="code_text(code)")
    def put(self, weights): ...

    @native("shelf_title", buffer=out(string("size")))
    def title(self, size=16): ...

    @native("shelf_weights", weights=out("count"))
    def first(self, count): ...

    @native("shelf_span", range=out(), count=out())
    def span(self): ...

    @native("shelf_copy", count=work())
    @returns(array("count"), free="release")
    def weights(self): ...

    @native("shelf_bytes", bytes=out("size"), size=work())
    def raw(self): ...

    @native("shelf_shout")
    @returns(string(), free="release")
    def shout(self): ...

    close = native("shelf_close")

    @native("shelf_burn", s=freed())
    def burn(self): ...

@native("shelf_find")
@returns(free="shelf_close")
@raises("return", when=None)
def find(title): ...

@native(s=nullable())
def shelf_room(s): ...

@native(value=kept(by="b"))
def shelf_watch(a, b, value): ...

@native(value=inout())
def bump(value): ...

@native(values=in_(), count="len(values) - 1")
def total(values): ...

@native(matrix=array("rows", "columns"))
def trace(matrix): ...

@callback(values=array("count"))
def viewer(values, count): ...

@native(see=viewer)
def visit(see): ...

@native(slack="2 ** -3")
def same_mode(mode="(SHELF_TOP | SHELF_LOCKED | 1 << 4) & ~SHELF_TOP"): ...

@returns(string(), free="free")
def repeat(word): ...

@native(words=array("count"))
def total_length(words): ...

@native(rows=array("count"))
def corners(rows): ...

@native(into=array("size"), size=inout())
def squeeze(into, text): ...

@native(rule=kept(by="s", all=True))
def shelf_add_rule(s, rule): ...

@native(weights=nullable(array("count")), values=array("count"))
def weighed(values, weights=None): ...

class jar:
    @native("jar_new")
    @returns(free="jar_destroy")
    def __init__(self, size): ...

    destroy = native("jar_destroy")
