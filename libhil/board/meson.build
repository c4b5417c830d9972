hil_sources += files('cycle.c', 'cycle_witness.c')
