/*
 * Sends what Fortran prints to sys.stdout. Its library writes to file descriptor 1, so for the length of one
 * statement that descriptor leads to a scratch file.
 */
#include <fcntl.h>
#include <unistd.h>

/* A shorter file is written over, because freeing its pages takes longer than all else. */
#define KEPT_FILE_BYTES 65536

static struct {
  pthread_mutex_t lock;
  int depth, file, real_stdout;
  pid_t process; /* a forked child must not share its parent's file */
  atomic_bool pending;
} capture = {.lock = FR_RECURSIVE_MUTEX};

static void begin_capture(void) {
  pthread_mutex_lock(&capture.lock);
  if (capture.depth++) return;
  if (capture.process != getpid()) {
    capture.file = fr_open_scratch_file();
    capture.process = getpid();
  }
  capture.real_stdout = capture.file < 0 ? -1 : fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  if (capture.real_stdout >= 0) dup2(capture.file, STDOUT_FILENO);
}

static void end_capture(void) {
  if (--capture.depth == 0 && capture.real_stdout >= 0) {
    fr_flush_fortran_output();
    dup2(capture.real_stdout, STDOUT_FILENO);
    close(capture.real_stdout);
    capture.pending = true;
  }
  pthread_mutex_unlock(&capture.lock);
}

static PyObject *take_captured_text(void) {
  /* Waiting here, with the GIL, could block a thread that is printing what a callback returns. */
  if (pthread_mutex_trylock(&capture.lock) != 0) return NULL;
  PyObject *text = NULL;
  off_t size = capture.depth || capture.process != getpid() ? 0 : lseek(capture.file, 0, SEEK_CUR);
  char *bytes = size > 0 ? PyMem_Malloc(size) : NULL;
  if (bytes && pread(capture.file, bytes, size, 0) == size &&
      (size <= KEPT_FILE_BYTES || ftruncate(capture.file, 0) == 0)) {
    lseek(capture.file, 0, SEEK_SET);
    text = PyUnicode_DecodeUTF8(bytes, size, "backslashreplace");
  }
  PyMem_Free(bytes);
  capture.pending = capture.depth > 0;
  pthread_mutex_unlock(&capture.lock);
  return text;
}

/* Needs the GIL. A pending exception is kept, and outranks one from sys.stdout. */
static FR_COLD int forward_output(void) {
  PyObject *earlier = fr_take_exception();
  PyObject *text = take_captured_text(), *stream = PySys_GetObject("stdout");
  if (text && stream && stream != Py_None) PyFile_WriteObject(text, stream, Py_PRINT_RAW);
  Py_XDECREF(text);
  fr_restore_exception(earlier);
  return PyErr_Occurred() ? -1 : 0;
}

/* Writing may release the GIL, and the library counts on it. With no other thread to let in, output can go at once. */
static bool is_only_thread(void) {
  return PyThreadState_Next(PyInterpreterState_ThreadHead(PyInterpreterState_Get())) == NULL;
}
