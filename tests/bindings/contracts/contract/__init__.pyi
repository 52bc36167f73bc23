from ferrule.contract import array, callback, copy, in_, native, out, raises, work

@callback(y=array("n"), slope=out("n"))
def rhs(n: int, t: float, y: float, slope: float): ...

@native(f=rhs(name="fun"), neq="len(y)", y=copy(), work=work(), lwork="len(y) + 2", jac=None, istate=1)
@raises("istate", unless=2)
def step(fun, y, t, h=0.5, *, mf=0): ...

@callback
def height(x): ...

@native(g=height)
def peak(*args): ...

@native(x=in_("n"), y=out("n"))
def square(x): ...

bite = native("kitchen.taste")
