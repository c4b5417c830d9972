hil_sources += files('boot.c', 'cycle.c', 'cycle_witness.c', 'flash.c', 'together.c')
