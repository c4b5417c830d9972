%{
#include <hil/usb.h>
%}

%hil_out_record(hil_usb_location)

%include "hil/usb.h"
