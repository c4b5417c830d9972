hil_sources += files(
  'fault_spec.c',
  'faults.c',
  'flow.c',
  'link.c',
  'mark.c',
  'proxy.c',
  'queue.c',
  'record.c',
)
