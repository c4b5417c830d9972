c_tests = ['pace', 'stream']
