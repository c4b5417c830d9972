%{
#include <hil/console.h>
%}

%hil_out_record(hil_boot)

%include "hil/console/expect.h"
%include "hil/console/watch.h"
%include "hil/console/session.h"
