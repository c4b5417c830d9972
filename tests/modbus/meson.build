c_tests = ['bus', 'framer', 'map', 'noise']
c_test_support = files('rig.c')
