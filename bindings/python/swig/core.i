%{
#include <hil/stream.h>
%}

%hil_out_record(hil_mark)

/* `buffer` is a bytearray for C to fill. */
%typemap(in) (void *buffer, size_t capacity) (Py_buffer view = {0}) {
    if (PyObject_GetBuffer($input, &view, PyBUF_WRITABLE))
        SWIG_fail;
    $1 = view.buf;
    $2 = (size_t)view.len;
}
%typemap(freearg) (void *buffer, size_t capacity) "PyBuffer_Release(&view$argnum);"

%include "hil/base.h"
%include "hil/port.h"
%include "hil/stream.h"
