hil_sources += files(
  'claim.c',
  'commands.c',
  'draft.c',
  'environment.c',
  'fields.c',
  'file.c',
  'file_json.c',
  'folder.c',
  'image.c',
  'keys.c',
  'lease.c',
  'offline.c',
  'prepare.c',
  'queue.c',
  'record.c',
  'select.c',
  'status.c',
  'ticket.c',
  'version.c',
  'wait.c',
  'yaml.c',
)
hil_deps += dependency('yaml-0.1')
subdir('board')
subdir('evidence')
subdir('report')
