subdir('common')
from_help = find_program('manual/from_help.py')

tools = ['hil-flash', 'hil-console', 'hil-power', 'hil-modbus', 'hil-net', 'hil-rig', 'hil-sim']
# Each folder defines `program`.
foreach tool : tools
  subdir(tool)
  if not meson.is_cross_build()
    custom_target(
      output: tool + '.1',
      command: [from_help, 'man', program, tools],
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man1',
      install_tag: 'man',
    )
    custom_target(
      output: tool + '.bash',
      command: [from_help, 'bash', program],
      capture: true,
      install: true,
      install_dir: get_option('datadir') / 'bash-completion/completions',
      install_tag: 'man',
    )
  endif
endforeach
