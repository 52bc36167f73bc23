#include <stddef.h>

#define SHELF_OK 0
#define SHELF_ROOM 3

typedef struct shelf shelf;
typedef struct { double low, high; } span;

int shelf_open(const char *title, int room, shelf **made);
shelf *shelf_find(const char *title);
void shelf_close(shelf *s);
void shelf_burn(shelf *s);
int shelves_open(void);
const char *shelf_error(const shelf *s);
const char *code_text(int code);

int shelf_put(shelf *s, const double *weights, size_t count);
void shelf_title(const shelf *s, char *buffer, size_t size);
void shelf_weights(const shelf *s, double *weights, int count);
void shelf_span(const shelf *s, span *range, int *count);
double *shelf_copy(const shelf *s, size_t *count);
void shelf_bytes(const shelf *s, const char **bytes, int *size);
unsigned char *shelf_shout(const shelf *s);
void release(void *memory);
int releases(void);
int shelf_room(const shelf *s);
void shelf_watch(shelf *a, shelf *b, const double *value);

void bump(int *value);
double total(double *values, int count);
double trace(const double *matrix, int rows, int columns);
double visit(double (*see)(const double *values, int count));

enum { SHELF_TOP = 1, SHELF_LOCKED = 4 };
int same_mode(int mode, double slack);
char *repeat(const char *word);
size_t total_length(const char **words, int count);
double corners(const double *const *rows, int count);
void squeeze(char *into, size_t *size, const char *text);
void shelf_add_rule(shelf *s, int (*rule)(void));
int shelf_rules(const shelf *s);
int weighed(const double *weights, const double *values, int count);

typedef struct jar jar;
jar *jar_new(int size);
void jar_destroy(jar **which);
