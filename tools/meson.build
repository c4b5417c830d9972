subdir('common')
foreach tool : ['hil-flash', 'hil-console', 'hil-power', 'hil-modbus', 'hil-rig', 'hil-sim']
  if fs.exists(tool / 'meson.build')
    subdir(tool)
  endif
endforeach
