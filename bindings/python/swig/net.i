%{
#include <hil/net.h>
%}

%hil_out_record(hil_proxy_event)

/* Times, in nanoseconds, and sizes cross in an array("q"). */
%typemap(in) (const int64_t *free_bytes, size_t count) (Py_buffer view = {0}) {
    if (PyObject_GetBuffer($input, &view, PyBUF_SIMPLE))
        SWIG_fail;
    $1 = view.buf;
    $2 = (size_t)view.len / sizeof *$1;
}
%typemap(freearg) (const int64_t *free_bytes, size_t count) "PyBuffer_Release(&view$argnum);"
%apply (const int64_t *free_bytes, size_t count) { (const hil_time *times, size_t count) }

%include "hil/net/proxy.h"
%include "hil/net/recovery.h"
%include "hil/net/leftovers.h"
