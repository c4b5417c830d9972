c_tests = ['evidence', 'lease', 'queue', 'version']
executable('contend', 'contend.c', dependencies: hil_static_dep)
