%{
#include <hil/board/cycle.h>
#include <hil/power.h>
%}

%hil_out_record(hil_rail_reading)
%hil_out_record(hil_rail_status)

%include "hil/power.h"
%include "hil/board/cycle.h"
