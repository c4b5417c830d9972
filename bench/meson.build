# C programs that the benchmark scripts run.
foreach name : ['console_board', 'console_wait', 'evidence', 'formats', 'power', 'rig_lease', 'rs485_libmodbus']
  executable(name, name + '.c', dependencies: hil_static_dep)
endforeach
