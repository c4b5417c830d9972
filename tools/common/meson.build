tool_include = include_directories('..')
tool_dep = declare_dependency(
  link_with: static_library(
    'tool',
    'options.c',
    'prepare.c',
    'target.c',
    'tool.c',
    dependencies: hil_static_dep,
    include_directories: tool_include,
  ),
  dependencies: hil_static_dep,
  include_directories: tool_include,
)
