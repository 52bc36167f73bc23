/* Both are defined in Fortran. */
double scaled(double x);
extern int calls;
/* And this one in C. */
double c_offset(void);
