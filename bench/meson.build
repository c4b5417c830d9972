# C programs that the benchmark scripts run.
foreach name : ['formats', 'power', 'rig_lease']
  executable(name, name + '.c', dependencies: hil_static_dep)
endforeach
