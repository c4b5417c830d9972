c_tests = ['selector']
