// The kernels written in C++ and bound by hand. They are inlined into their bindings, which favours nanobind.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>

namespace nb = nanobind;
using namespace nb::literals;

struct point {
  double x = 3, y = 4;
};

struct variables {};

static int counter = 7;

using triple = nb::ndarray<nb::numpy, double, nb::shape<3>>;

NB_MODULE(by_nanobind, m) {
  m.def("empty", [] {});
  m.def("add", [](double a, double b) { return a + b; }, "a"_a, "b"_a);
  m.def("negate", [](nb::ndarray<double, nb::ndim<1>, nb::device::cpu> x) {
    for (size_t i = 0; i < x.shape(0); i++) x(i) = -x(i);
  });
  m.def("corners", [](nb::ndarray<const double, nb::ndim<2>, nb::device::cpu> a) { return a(0, 0) + 2 * a(a.shape(0) - 1, 0); });
  m.def("triple", [](double x) {
    double *v = new double[3]{x, 2 * x, 3 * x};
    return triple(v, {3}, nb::capsule(v, [](void *data) noexcept { delete[] static_cast<double *>(data); }));
  });
  m.def("echo", [](const std::string &text) { return text.substr(0, 8); });
  m.def("sum_scalar", [](nb::callable f, int n) {
    double total = 0;
    for (int i = 1; i <= n; i++) total += nb::cast<double>(f(double(i)));
    return total;
  });
  m.def("sum_arrays", [](nb::callable g, int n) {
    double x[3] = {1, 1, 1}, y[3] = {2, 2, 2};
    for (int i = 0; i < n; i++) g(triple(x, {3}).cast(nb::rv_policy::reference), triple(y, {3}).cast(nb::rv_policy::reference));
    return y[0] + y[1] + y[2];
  });
  nb::class_<point>(m, "point")
      .def(nb::init<>())
      .def_rw("x", &point::x)
      .def("dot", [](const point &self) { return self.x * self.x + self.y * self.y; });
  nb::class_<variables>(m, "variables").def(nb::init<>()).def_prop_ro("counter", [](const variables &) { return counter; });
}
