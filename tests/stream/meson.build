c_tests = ['stream']
