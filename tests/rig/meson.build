c_tests = ['evidence', 'lease', 'queue']
executable('contend', 'contend.c', dependencies: hil_static_dep)
