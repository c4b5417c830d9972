# These replace the allocator, as the sanitizers do.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

wrapped = []
foreach call : [
  'clock_gettime',
  'epoll_create1',
  'eventfd',
  'mkdir',
  'open64',
  'openat64',
  'pipe2',
  'ppoll',
  'pthread_create',
  'pwrite64',
  'read',
  'send',
  'socket',
  'write',
]
  wrapped += '-Wl,--wrap=' + call
endforeach

foreach name : ['sweep', 'repeat']
  executable(
    name,
    [name + '.c', 'heap.c', 'jobs.c', 'mishap.c'],
    dependencies: fuzz_dep,
    include_directories: test_include,
    link_args: wrapped,
  )
endforeach
