%{
#include <hil/stream.h>
%}

%hil_out_record(hil_mark)

%include "hil/base.h"
%include "hil/port.h"
%include "hil/stream.h"
